#include "hipshift/Report/Diff.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift {
namespace {

std::string diffOf(StringRef Text, ArrayRef<Edit> Edits) {
  std::string Patch;
  llvm::raw_string_ostream Out(Patch);
  printDiff("f", "f", Text, Edits, Out);
  return Patch;
}

TEST(Diff, ShowsOnlyTheLinesThatChange) {
  EXPECT_EQ(diffOf("a\nb", {{2, 0, "new\n"}}),
            "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n"
            " a\n+new\n b\n\\ No newline at end of file\n");
  EXPECT_EQ(diffOf("a\n", {{0, 1, "a"}}), "");
}

/// Applies a patch as strictly as git does: each hunk where it says, with its counts right.
std::string applied(StringRef Text, StringRef Patch) {
  const auto SkipLines = [](StringRef All, size_t Count) {
    for (; Count; --Count)
      All = All.split('\n').second;
    return All;
  };
  std::string Result;
  StringRef Rest = Text;
  for (Patch = SkipLines(Patch, 3); Patch.consume_front("@@ -");) {
    size_t First = 0;
    size_t Count = 0;
    EXPECT_FALSE(Patch.consumeInteger(10, First) || !Patch.consume_front(",") ||
                 Patch.consumeInteger(10, Count));
    const StringRef From = SkipLines(Text, Count ? First - 1 : First);
    Result += Rest.drop_back(From.size());
    Rest = From;
    for (Patch = SkipLines(Patch, 1); !Patch.empty() && !Patch.starts_with("@@");) {
      const char Mark = Patch.front();
      StringRef Line = Patch.slice(1, Patch.find('\n') + 1);
      Patch = SkipLines(Patch, 1);
      if (Patch.consume_front("\\ No newline at end of file\n"))
        Line = Line.drop_back();
      if (Mark != '-')
        Result += Line;
      if (Mark != '+') {
        EXPECT_TRUE(Rest.consume_front(Line));
        --Count;
      }
    }
    EXPECT_EQ(Count, 0U);
  }
  return Result + Rest.str();
}

TEST(Diff, AppliedGivesWhatTheEditsGive) {
  for (unsigned Seed = 0; Seed < 3000 && !HasFailure(); ++Seed) {
    std::mt19937 Random(Seed);
    const auto Bytes = [&](size_t Most) {
      std::string Text(Random() % Most, ' ');
      for (char &C : Text)
        C = "ab\r\n\n"[Random() % 5];
      return Text;
    };
    const std::string Text = Bytes(80);
    std::vector<Edit> Edits;
    for (size_t At = Random() % 30; At <= Text.size(); At = Edits.back().end() + (Random() % 30))
      Edits.push_back({At, std::min<size_t>(Random() % 5, Text.size() - At), Bytes(5)});
    EXPECT_EQ(applied(Text, diffOf(Text, Edits)), applyEdits(Text, Edits)) << "seed " << Seed;
  }
}

} // namespace
} // namespace hipshift

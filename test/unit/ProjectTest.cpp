#include "Project/Settings/Globs.h"
#include "Project/Workers/Messages.h"

#include "hipshift/Toolchain/CompileDatabase.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

using Strings = std::vector<std::string>;

TEST(CompileCommands, NvccTakesListsAndLongNames) {
  const CompileFlags Flags =
      parseCompileCommand(Strings{"ccache", "/opt/nvcc", "-Ia,b", "--include-path=c", "-isystem=d",
                                  "-D", "A=1,B", "-UC", "-Xcompiler=-fPIC,-DHOST", "-gencode",
                                  "arch=compute_80,code=sm_80", "-x", "cu"},
                          "/no/such");
  EXPECT_EQ(Flags.Include, (Strings{"/no/such/a", "/no/such/b", "/no/such/c"}));
  EXPECT_EQ(Flags.SystemInclude, Strings{"/no/such/d"});
  EXPECT_EQ(Flags.Macros,
            (MacroValues{{"A", "1"}, {"B", "1"}, {"C", std::nullopt}, {"HOST", "1"}}));
  EXPECT_TRUE(Flags.IsCuda && Flags.IsComplete);
}

TEST(CompileCommands, OtherCompilersTakeCommasAsTheyAre) {
  const CompileFlags Flags =
      parseCompileCommand(Strings{"g++", "-DPAIR=1,2", "-include", "pch.h", "-I"}, "/no");
  EXPECT_EQ(Flags.Macros, (MacroValues{{"PAIR", "1,2"}}));
  EXPECT_FALSE(Flags.IsCuda || Flags.IsComplete);
}

TEST(CompileCommands, TakeEscapedCommasAndGccsSpellings) {
  EXPECT_EQ(parseCompileCommand(Strings{"nvcc", "-DPAIR=1\\,2"}, "/no").Macros,
            (MacroValues{{"PAIR", "1,2"}}));
  const CompileFlags Flags = parseCompileCommand(
      splitCommand("clang++ -iquote a -isystem/no/b -Werror -DA -Xlinker -Ustart -xcuda "
                   "-include-pch p.pch -Xclang -include -Xclang p.h"),
      "/no");
  EXPECT_EQ(Flags.Include, Strings{"/no/a"});
  EXPECT_EQ(Flags.SystemInclude, Strings{"/no/b"});
  EXPECT_EQ(Flags.Macros, (MacroValues{{"A", "1"}}));
  EXPECT_EQ(Flags.ForcedIncludes, Strings{"p.h"});
  EXPECT_TRUE(Flags.IsCuda && Flags.Problems.empty());
}

bool matches(StringRef Pattern, StringRef Path) {
  Globs Patterns;
  EXPECT_FALSE(errorToBool(Patterns.add(Pattern)));
  return Patterns.match(Path, "/top");
}

TEST(Globs, MatchNamesAnywhereAndPathsFromTheBase) {
  EXPECT_TRUE(matches("vendor", "/top/a/vendor/b.cu"));
  EXPECT_TRUE(matches("*.{inl,inc}", "/top/a/b.inc"));
  EXPECT_TRUE(matches("./a/b/", "/top/a/b/c.cu"));
  EXPECT_TRUE(matches("**/gen/*.cu", "/top/gen/c.cu"));
  EXPECT_TRUE(matches("/top/a", "/top/a/c.cu"));
  EXPECT_FALSE(matches("/b", "/top/a/b/c.cu"));
  EXPECT_FALSE(matches("top", "/top/a.cu"));
  EXPECT_FALSE(matches("a", "/topmost/a"));
}

TEST(Messages, CarriesAnyBytesAndNoticesACut) {
  ParseRequest Sent;
  Sent.Files.Files.push_back({nullptr, {Unit::Unresolved, 300}, false, {"\xB5 x"}});
  Sent.Settings = {
      .Lang = Language::C, .Macros = {{"A", ""}, {"B", std::nullopt}}, .HandPortMacros = {"X"}};
  const std::string Bytes = encode(Sent);

  ParseRequest Got;
  ASSERT_TRUE(decode(Bytes, Got));
  EXPECT_EQ(Got.Files.Files.at(0).Spellings, Strings{"\xB5 x"});
  EXPECT_EQ(Got.Files.Files.at(0).Targets, Sent.Files.Files[0].Targets);
  EXPECT_EQ(Got.Settings.Macros, Sent.Settings.Macros);
  EXPECT_EQ(Got.Settings.HandPortMacros, Strings{"X"});
  EXPECT_FALSE(decode(StringRef(Bytes).drop_back(), Got));
}

} // namespace
} // namespace hipshift

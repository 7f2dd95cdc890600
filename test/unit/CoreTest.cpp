#include "hipshift/Core/Catalogue.h"
#include "hipshift/Core/Diagnostic.h"
#include "hipshift/Core/Text.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

using namespace std::string_literals;

TEST(Edits, InsertionsKeepTheirOrderAndPrecedeAReplacement) {
  std::vector<Edit> Edits = {{1, 1, "B"}, {1, 0, "1"}, {0, 0, "0"}, {1, 0, "2"}, {3, 0, "!"}};
  ASSERT_FALSE(errorToBool(sortEdits(Edits)));
  EXPECT_EQ(applyEdits("abc", Edits), "0a12Bc!");
}

TEST(Edits, OverlapIsAnError) {
  std::vector<Edit> Edits = {{0, 2, "x"}, {1, 0, "y"}};
  EXPECT_TRUE(errorToBool(sortEdits(Edits)));
}

TEST(Text, LineEndingIsTheFirstOneUsed) {
  EXPECT_EQ(lineEnding("a\r\nb\n"), "\r\n");
  EXPECT_EQ(lineEnding("a\rb"), "\r");
  EXPECT_EQ(lineEnding("no end"), "\n");
}

TEST(Text, OnlyEncodingsThatExtendAsciiAreEditable) {
  EXPECT_FALSE(errorToBool(checkEditable("\xEF\xBB\xBF// \xB5s")));
  EXPECT_NE(toString(checkEditable("i\0n\0t\0"s)).find("UTF-16"), std::string::npos);
  EXPECT_NE(toString(checkEditable("ELF\0\0"s)).find("binary"), std::string::npos);
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(closestSpelling("cudamaloc", {"cudaFree", "cudaMalloc"}), "cudaMalloc");
  EXPECT_EQ(closestSpelling("printf", {"cudaFree", "cudaMalloc"}), "");
}

TEST(Locate, CountsCharactersWhateverTheEncodingAndLineEnding) {
  const StringRef Text = "\xEF\xBB\xBFx\r\n\xC3\xA9\xB5 y z\r\n";
  const auto Found = locate({{"r", Severity::Error, Text.find('z'), 1, ""},
                             {"r", Severity::Error, Text.find('x'), 1, ""}},
                            "f", Text);
  EXPECT_EQ(std::pair(Found[0].Line, Found[0].Column), std::pair(size_t{1}, size_t{1}));
  EXPECT_EQ(std::pair(Found[1].Line, Found[1].Column), std::pair(size_t{2}, size_t{6}));
  EXPECT_EQ(Found[1].Before + Found[1].Marked + Found[1].After, "\xC3\xA9\xB5 y z");
}

TEST(Catalogue, EachEntryHasOneLineOfSummaryAndAnExample) {
  ASSERT_FALSE(ruleCatalogue().empty());
  for (const RuleEntry &Rule : ruleCatalogue()) {
    EXPECT_FALSE(Rule.Summary.contains('\n')) << Rule.Name.str();
    EXPECT_TRUE(Rule.Explanation.contains("\n\n    ")) << Rule.Name.str();
  }
}

} // namespace
} // namespace hipshift

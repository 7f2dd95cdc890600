#include "hipshift/Rewrite/SupportHeaders.h"
#include "hipshift/Mappings/Mappings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

// Users' copies are refreshed by version, so a change that keeps the version never reaches them.
TEST(SupportHeaders, AChangeComesWithANewVersion) {
  std::string All;
  for (const StringRef Name : supportHeaderNames())
    All += supportHeaderBody(Name);
  EXPECT_EQ(fmt::format("{} {:08x}", SupportVersion, llvm::crc32(llvm::arrayRefFromStringRef(All))),
            "4 c32cf5f5")
      << "raise SupportVersion, and record the pair here";
}

TEST(SupportHeaders, AStampOfVersionOneStaysReadable) {
  const std::string Text =
      "/* hipshift support header, version 1, checksum 46ea081f. MIT licence. */\nx\n";
  EXPECT_EQ(readStamp(Text).value().Version, 1U);
  EXPECT_FALSE(readStamp(Text).value().IsEdited);
  EXPECT_TRUE(readStamp(Text + "y\n").value().IsEdited);
  EXPECT_TRUE(readStamp("// Licence\n" + Text).value().IsEdited);
  EXPECT_FALSE(readStamp("x\n"));
}

TEST(SupportHeaders, DefineTheirGuardAndAreThoseThatTheTablesName) {
  for (const StringRef Name : supportHeaderNames())
    EXPECT_TRUE(StringRef(supportHeaderBody(Name)).contains("#define " + supportGuardMacro(Name)));
  for (const Mapping &Row : allMappings()) {
    if (const std::optional<Adapter> Target = Row.adapter()) {
      EXPECT_TRUE(llvm::is_contained(supportHeaderNames(), Target->Header)) << Row.Cuda.str();
    }
  }
}

} // namespace
} // namespace hipshift

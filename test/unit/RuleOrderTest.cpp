// No rule depends on another of its stage.

#include "Rewrite/Rewriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift {
namespace {

/// Everything that the port of one file says, with the rules in the order of \p Seed.
std::string portInOrder(const Unit &Files, const Options &Settings, unsigned Seed) {
  std::vector<Rewriter::Entry> Rules = Rewriter::allRules();
  if (Seed == 1)
    std::ranges::reverse(Rules);
  else if (Seed)
    std::ranges::shuffle(Rules, std::mt19937(Seed));
  Rewriter Work(Files, Settings, profileOf(Settings.Written), std::move(Rules));
  if (Work.needsParse())
    Work.parse();
  Expected<Changes> Result = Work.run();
  if (!Result) {
    ADD_FAILURE() << toString(Result.takeError());
    return "";
  }
  std::string Text = applyEdits(Files.Files.front().Source->text(), Result->Edits);
  for (const Finding &Each : Result->Findings)
    Text += fmt::format("{} {} {} {}\n", Each.Offset, Each.Rule, Each.Level == Severity::Error,
                        Each.Message);
  for (const Requirement &Each : Result->Requirements)
    Text += Each.Name + Each.Detail + '\n';
  return Text + llvm::join(Result->SupportHeaders, " ");
}

/// The files in the rules' own tests.
std::vector<std::string> sourcesOfRuleTests() {
  std::vector<std::string> Sources;
  std::error_code Code;
  for (llvm::sys::fs::directory_iterator File(HIPSHIFT_RULE_TESTS, Code), End; File != End && !Code;
       File.increment(Code))
    if (const auto Bytes = llvm::MemoryBuffer::getFile(File->path());
        Bytes && File->path().ends_with(".cu"))
      for (const StringRef Part : llvm::split((*Bytes)->getBuffer(), "\n//--- "))
        Sources.push_back(Part.split('\n').second.str());
  return Sources;
}

TEST(RuleOrder, ShufflingAStageChangesNothing) {
  const std::vector<std::string> Sources = sourcesOfRuleTests();
  ASSERT_GT(Sources.size(), Rewriter::allRules().size());
  for (const std::string &Text : Sources) {
    const auto Source = std::make_shared<const SourceFile>(Text);
    const Unit Files{{{Source, std::vector(Source->includes().size(), Unit::Unresolved)}}};
    for (const Options &Settings :
         {Options{},
          Options{.Extension = "hip", .HasNativeWarps = true, .LaunchesByMacro = true}}) {
      const std::string Expected = portInOrder(Files, Settings, 0);
      for (unsigned Seed = 1; Seed < 4; ++Seed)
        ASSERT_EQ(portInOrder(Files, Settings, Seed), Expected) << "seed " << Seed;
    }
  }
}

} // namespace
} // namespace hipshift

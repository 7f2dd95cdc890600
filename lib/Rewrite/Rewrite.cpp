#include "hipshift/Rewrite/Rewrite.h"

#include "Analysis/WarpMasks.h"
#include "Preprocessor/TorchProfile.h"
#include "Rewriter.h"

namespace hipshift {
namespace {

/// A rewriter with the file's profile, ready to run. It is null if the file needs a parse and
/// \p Parse returns false.
std::unique_ptr<Rewriter> prepare(const Unit &Files, const Options &Settings,
                                  llvm::function_ref<bool(Rewriter &)> Parse) {
  const auto With = [&](const Profile &Conventions) {
    auto Work = std::make_unique<Rewriter>(Files, Settings, Conventions);
    return !Work->needsParse() || Parse(*Work) ? std::move(Work) : nullptr;
  };
  const Profile Given = withTorchConventions(profileOf(Settings.Written), Files, Settings);
  std::unique_ptr<Rewriter> Work = With(Given);
  if (Work && Given.ExpectsHardwareWarps && assumes32Lanes(Work->context(), Work->context().main()))
    return With(Given.asCuda());
  return Work;
}

} // namespace

Expected<std::optional<Changes>> rewriteIfTokensSuffice(const Unit &Files,
                                                        const Options &Settings) {
  const auto Work = prepare(Files, Settings, [](Rewriter &) { return false; });
  if (!Work)
    return std::nullopt;
  return Work->run();
}

Expected<Changes> rewriteWithParser(const Unit &Files, const Options &Settings) {
  const auto Parse = [](Rewriter &Work) {
    Work.parse();
    return true;
  };
  return prepare(Files, Settings, Parse)->run();
}

Expected<Changes> rewriteAfterParserDied(const Unit &Files, const Options &Settings,
                                         StringRef Cause) {
  const auto Work = prepare(Files, Settings, [](Rewriter &) { return true; });
  Expected<Changes> Result = Work->run();
  if (Result)
    Result->Findings.insert(Result->Findings.begin(), Work->parseFailure(Cause));
  return Result;
}

} // namespace hipshift

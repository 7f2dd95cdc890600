#include "hipshift/Project/Build.h"

#include "Build/BuildStep.h"

#include <set>

namespace hipshift {
namespace {

Error run(const SharedOptions &Shared, const BuildStepOptions &Step, Outcome &Result) {
  Inputs Input;
  if (Error Bad =
          discover(Shared, {.IsBuildStep = true, .NamedFileIsCuda = Step.IsCuda}, Result.Notes)
              .moveInto(Input))
    return Bad;
  std::set<std::string> Folders;
  for (const std::string &File : {Step.OutputFile, Step.Depfile, Step.Stamp})
    if (!File.empty())
      Folders.insert(path::parent_path(resolve(File)).str());
  llvm::for_each(Folders, removeUnfinishedWrites);
  Analyser Analysis(Shared, *Input.Settings);
  return runBuildStep(Shared, Step, Input, Analysis, Result);
}

} // namespace

Outcome build(const SharedOptions &Shared, const BuildStepOptions &Step) {
  Outcome Result;
  Result.addFailures(run(Shared, Step, Result));
  return Result;
}

} // namespace hipshift

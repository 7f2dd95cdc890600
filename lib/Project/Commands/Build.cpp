#include "hipshift/Project/Build.h"

#include "Build/BuildStep.h"
#include "Build/MirrorFolder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace hipshift {
namespace {

Error checkUsage(const SharedOptions &Shared, const BuildStepOptions &Step) {
  const auto IsFile = [](StringRef Path) { return fs::exists(Path) && !fs::is_directory(Path); };
  if (Step.OutputFile.empty() ? llvm::any_of(Shared.Paths, IsFile) || Step.Mirror.empty() ||
                                    Step.Stamp.empty() || Step.IsSelfContained
                              : Shared.Paths.size() > 1 || fs::is_directory(Shared.Paths.front()))
    return failure(
        "{}: build takes one source with -o FILE, or folders with --mirror DIR and --stamp FILE",
        llvm::join(Shared.Paths, ", "));
  return Error::success();
}

/// The step lists the folders itself, as a compiler sees them. To a compiler a missing one is
/// empty.
Expected<Inputs> settingsForFolders(const SharedOptions &Shared, std::vector<std::string> &Notes) {
  std::vector<std::string> Folders;
  for (const std::string &Given : Shared.Paths) {
    if (!fs::exists(Given))
      Notes.push_back(fmt::format("{}: there is no such folder", Given));
    Folders.push_back(resolve(Given));
  }
  StringRef Root = Folders.front();
  for (const std::string &Folder : Folders)
    while (!isWithin(Folder, Root) && path::has_parent_path(Root))
      Root = path::parent_path(Root);
  Inputs Input;
  if (Error Bad = Setup::create(Shared, {.IsBuildStep = true}, Folders, Root.str(), Notes)
                      .moveInto(Input.Settings))
    return Bad;
  return Input;
}

Error run(SharedOptions Shared, const BuildStepOptions &Step, Outcome &Result) {
  if (Error Bad = checkUsage(Shared, Step))
    return Bad;
  if (Step.IsSelfContained)
    Shared.Flags.Support = "inline";
  const InputPolicy Policy{.IsSelfContained = Step.IsSelfContained,
                           .IsBuildStep = !Step.IsSelfContained,
                           .NamedFileIsCuda = Step.IsCuda};
  Inputs Input;
  if (Error Bad = (Step.OutputFile.empty() ? settingsForFolders(Shared, Result.Notes)
                                           : discover(Shared, Policy, Result.Notes))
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

Outcome rescan(ArrayRef<std::string> Mirrors, StringRef StampList) {
  Outcome Result;
  Result.addFailures(rescanMirrors(Mirrors, StampList));
  return Result;
}

} // namespace hipshift

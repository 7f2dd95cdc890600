#include "hipshift/Project/Port.h"

#include "Output/Outputs.h"
#include "Output/TreeLock.h"
#include "Results/Summary.h"
#include "Workers/Analysis.h"

namespace hipshift {
namespace {

using Destination = PortOptions::Destination;

/// The report must not take the place of a file that a port in place makes.
Error checkNewFiles(const Inputs &Input, ArrayRef<SupportFile> Support, const OutputGuard &Guard) {
  std::vector<std::string> Paths;
  for (const InputFile &File : Input.Files)
    if (File.isChanged())
      Paths.insert(Paths.end(), {File.NewPath, File.Path + ".orig"});
  for (const SupportFile &Header : Support)
    Paths.push_back(Header.Path);
  for (const std::string &Path : Paths)
    if (Error Bad = Guard.checkUnclaimed("--in-place", Path))
      return Bad;
  return Error::success();
}

Error run(const SharedOptions &Shared, const PortOptions &Own, llvm::raw_ostream &Diff,
          Outcome &Result, const Journal *Record = nullptr) {
  Inputs Input;
  if (Error Bad =
          discover(Shared,
                   {.CopyDir = Own.OutputDir, .EditsOriginals = Own.To != Destination::Copy},
                   Result.Notes)
              .moveInto(Input))
    return Bad;
  if (Error Bad = checkForSources(Shared, Input, /*BuildFilesSuffice=*/true))
    return Bad;
  Analyser Analysis(Shared, *Input.Settings);
  Analysis.analyseAll(Input.Files);
  Analysis.noteUnreadHeaders(Input.Files, Result.Notes);
  OutputGuard Guard(Shared, Input);
  if (Error Bad = Guard.approveReport(Result.ReportFile))
    return Bad;
  for (InputFile &File : Input.Files)
    Result.Suppressed += Analysis.filterFindings(File);
  summarise(Shared, Input, Result);

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Files, Shared.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = checkNewNames(Input.Files, Own.To == Destination::InPlace))
    return Bad;
  if (Own.To == Destination::InPlace)
    if (Error Bad = checkNewFiles(Input, Support, Guard))
      return Bad;
  return Own.To == Destination::Copy   ? writeCopy(Shared, Input, Support, Guard, Result)
         : Own.To == Destination::Diff ? writeDiff(Input, Support, Diff, Result)
                                       : writeInPlace(Input.Files, Support, Result, Record);
}

/// If this renames a file that \p Shared names, \p Shared gets the new name.
Error finishInterrupted(SharedOptions &Shared, const Journal &Record, Outcome &Result) {
  std::vector<std::string> RepeatedLater;
  Inputs Input;
  if (Error Bad = discover(Shared, {.EditsOriginals = true}, RepeatedLater).moveInto(Input))
    return Bad;
  std::vector<InputFile> Finished;
  if (Error Bad = finishInPlace(Input.Files, Record, Result).moveInto(Finished))
    return Bad;
  if (!Finished.empty())
    Result.Notes.push_back(fmt::format("finished an interrupted port first, which had left {}",
                                       counted(Finished.size(), "file")));
  llvm::StringMap<StringRef> NewNames;
  for (const InputFile &File : Finished)
    NewNames[File.Path] = File.NewPath;
  for (std::string &Given : Shared.Paths)
    if (const StringRef New = NewNames.lookup(resolve(Given)); !New.empty() && !fs::exists(Given))
      Given = displayPath(New);
  return Error::success();
}

/// The lock comes before the first look at the tree, which another port may be changing.
Error portInPlace(SharedOptions Shared, Outcome &Result) {
  std::string Root;
  for (const std::string &Given : Shared.Paths) {
    const std::string Folder = resolve(fs::is_directory(Given) ? Given : path::parent_path(Given));
    if (Root.empty())
      Root = Folder;
    while (!isWithin(Folder, Root) && path::has_parent_path(Root))
      Root = path::parent_path(Root).str();
  }
  const TreeLock Lock(Root);
  removeUnfinishedWrites(Root);
  const Journal Record(Root);
  if (Error Bad = Record.exists() ? finishInterrupted(Shared, Record, Result) : Error::success())
    return Bad;
  return run(Shared, {Destination::InPlace}, llvm::nulls(), Result, &Record);
}

} // namespace

Outcome port(const SharedOptions &Shared, const PortOptions &Own, llvm::raw_ostream &Diff) {
  Outcome Result;
  Result.addFailures(Own.To == Destination::InPlace ? portInPlace(Shared, Result)
                                                    : run(Shared, Own, Diff, Result));
  return Result;
}

} // namespace hipshift

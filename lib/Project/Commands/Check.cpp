#include "hipshift/Project/Check.h"

#include "Build/CompileCheck.h"
#include "Output/SupportFiles.h"
#include "Results/BaselineFile.h"
#include "Results/Summary.h"

#include "hipshift/Report/NotPorted.h"
#include "hipshift/Rewrite/SupportHeaders.h"

namespace hipshift {
namespace {

/// Reports the renames and the support headers that a port would still make.
Error reportNotPorted(Inputs &Input) {
  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Files, /*Force=*/true).moveInto(Support))
    return Bad;
  for (InputFile &File : Input.Files) {
    if (File.NewPath != File.Path)
      File.Diagnostics.push_back(notPorted(
          File.DisplayPath, fmt::format("rename this file to '{}'", path::filename(File.NewPath))));
    // The findings for a file's edits already name its support headers.
    for (const std::string &Name :
         File.Change.Edits.empty() ? File.Change.SupportHeaders : std::vector<std::string>()) {
      const auto Header = std::ranges::find(
          Support, joinPath(joinPath(File.Folder->SupportDir, SupportFolder), Name),
          &SupportFile::Path);
      if (Header == Support.end() || !Header->isChanged())
        continue;
      File.Diagnostics.push_back(notPorted(
          File.DisplayPath, fmt::format("{} the support header '{}/{}'",
                                        Header->OldText ? "replace" : "add", SupportFolder, Name)));
      Support.erase(Header);
    }
  }
  return Error::success();
}

Error run(const SharedOptions &Shared, const CheckOptions &Own, Outcome &Result) {
  Inputs Input;
  if (Error Bad = discover(Shared, {}, Result.Notes).moveInto(Input))
    return Bad;
  if (Error Bad = checkForSources(Shared, Input, /*BuildFilesSuffice=*/false))
    return Bad;
  Expected<BaselineFile> Accepted = BaselineFile::open(Shared, Own, Input, Result);
  if (!Accepted)
    return Accepted.takeError();
  HipCompiler Compiler;
  if (Own.Compiles)
    if (Error Bad = workingCompiler(Shared, Own.Compiler, Input).moveInto(Compiler))
      return Bad;

  Analyser Analysis(Shared, *Input.Settings, /*ReportsEdits=*/Own.IsPorted);
  Analysis.analyseAll(Input.Files);
  if (Own.IsPorted)
    if (Error Bad = reportNotPorted(Input))
      return Bad;
  if (Own.Compiles)
    if (Error Bad = compileAll(Shared, Compiler, Input, Analysis, Result))
      return Bad;
  Analysis.noteUnreadHeaders(Input.Files, Result.Notes);
  OutputGuard Guard(Shared, Input);
  if (Error Bad = Accepted->approveOutput(Guard))
    return Bad;
  if (Error Bad = Guard.approveReport(Result.ReportFile))
    return Bad;
  for (InputFile &File : Input.Files)
    Result.Suppressed += Analysis.filterFindings(File);
  Error Unwritten = Accepted->apply(Input, Result);
  summarise(Shared, Input, Result);
  return Unwritten;
}

} // namespace

Outcome check(const SharedOptions &Shared, const CheckOptions &Own) {
  Outcome Result;
  Result.addFailures(run(Shared, Own, Result));
  return Result;
}

} // namespace hipshift

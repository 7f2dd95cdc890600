#include "hipshift/Project/Project.h"

#include "Build/BuildStep.h"
#include "Build/CompileCheck.h"
#include "Build/Depfile.h"
#include "Output/Outputs.h"
#include "Output/TreeLock.h"
#include "Results/BaselineFile.h"
#include "Results/Summary.h"
#include "Workers/Analysis.h"

#include "hipshift/Report/NotPorted.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

void judgeAll(const Analyser &Work, Inputs &Input, Outcome &Result) {
  for (Item &File : Input.Items)
    Result.Suppressed += Work.judge(File);
}

Error translate(const Request &Job, Inputs &Input, llvm::raw_ostream &Out, Outcome &Result) {
  if (!Job.OutputFile.empty() && fs::equivalent(Job.OutputFile, Job.Paths.front()))
    return failure("{}: the output would overwrite the input; 'port --in-place' does that safely",
                   Job.OutputFile);
  // Read once, as it may be a pipe.
  const auto Bytes = llvm::MemoryBuffer::getFileOrSTDIN(Job.Paths.front());
  if (!Bytes)
    return failure("{}: cannot read: {}", Job.Paths.front(), Bytes.getError().message());
  Item &File = Input.Items.front();
  Analyser Work(Job, *Input.Settings);
  Work.analyse(File, (*Bytes)->getBuffer());
  judgeAll(Work, Input, Result);
  summarise(Job, Input, Result);
  if (!File.Failure.empty())
    return Error::success();

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Items, Job.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = writeInPlace({}, Support, Result))
    return Bad;
  const std::string Text = applyEdits((*Bytes)->getBuffer(), File.Change.Edits);
  if (Job.OutputFile.empty()) {
    Out << Text;
    return Error::success();
  }
  // A build must not take a port with errors for done.
  if (Result.HasBlockingFindings && !Job.Step.Depfile.empty())
    return Error::success();
  std::vector<std::string> Read = {File.Path};
  llvm::append_range(Read, llvm::make_pointee_range(File.Headers));
  if (Error Bad = writeDepfile(Job, *Input.Settings, Read))
    return Bad;
  return writeReport(Job.OutputFile, Text);
}

/// A mistyped path must not pass for a clean tree. Files that were named and then excluded may.
Error checkForSources(const Request &Job, const Inputs &Input) {
  const auto Counts = [&](const Item &File) {
    const bool IsNamed =
        File.What != Item::Kind::Folder && llvm::is_contained(Input.Settings->inputs(), File.Path);
    return File.What == Item::Kind::Source || !File.Failure.empty() ||
           (File.What == Item::Kind::BuildFile && (IsNamed || Job.Do != Action::Check)) ||
           (IsNamed && (Input.Settings->isSource(File.Path, *File.Folder) ||
                        Input.Settings->isExcluded(File.Path, *File.Folder)));
  };
  if (llvm::any_of(Input.Items, Counts))
    return Error::success();
  return failure("{}: no source file found; 'suffixes' in .hipshift.yaml adds to the known ones",
                 llvm::join(Job.Paths, ", "));
}

Error checkReportFile(const Request &Job, const Inputs &Input) {
  const std::string Path = Job.ReportFile.empty() ? "" : resolve(Job.ReportFile);
  if (llvm::any_of(Input.Items,
                   [&](const Item &File) { return File.isPorted() && File.Path == Path; }))
    return failure("{}: --output would overwrite this input", Job.ReportFile);
  return Error::success();
}

/// What a port would change beside the text of the files.
Error reportNotPorted(Inputs &Input) {
  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Items, /*Force=*/true).moveInto(Support))
    return Bad;
  for (Item &File : Input.Items) {
    if (File.NewPath != File.Path)
      File.Diagnostics.push_back(notPorted(
          File.Shown, fmt::format("rename this file to '{}'", path::filename(File.NewPath))));
    // A file that still has edits has been told of its support headers by those.
    for (const std::string &Name :
         File.Change.Edits.empty() ? File.Change.SupportHeaders : std::vector<std::string>()) {
      const auto Header = std::ranges::find(
          Support, joinPath(joinPath(File.Folder->SupportDir, SupportFolder), Name),
          &SupportFile::Path);
      if (Header == Support.end() || !Header->isChanged())
        continue;
      File.Diagnostics.push_back(notPorted(
          File.Shown, fmt::format("{} the support header '{}/{}'",
                                  Header->OldText ? "replace" : "add", SupportFolder, Name)));
      Support.erase(Header);
    }
  }
  return Error::success();
}

Error analyse(const Request &Job, Inputs &Input, Analyser &Work, Outcome &Result) {
  Expected<BaselineFile> Accepted = BaselineFile::open(Job, Input, Result);
  if (!Accepted)
    return Accepted.takeError();
  HipCompiler Compiler;
  if (Job.Checks.Compiles)
    if (Error Bad = workingCompiler(Job, Input).moveInto(Compiler))
      return Bad;

  Work.analyseAll(Input.Items);
  if (Job.Checks.IsPorted)
    if (Error Bad = reportNotPorted(Input))
      return Bad;
  if (Job.Checks.Compiles)
    if (Error Bad = compileAll(Job, Compiler, Input, Work, Result))
      return Bad;
  judgeAll(Work, Input, Result);
  Error Unwritten = Accepted->apply(Input, Result);
  summarise(Job, Input, Result);
  return Unwritten;
}

Error build(const Request &Job, Inputs &Input, Analyser &Work, Outcome &Result) {
  std::set<std::string> Folders;
  for (const std::string &File : {Job.OutputFile, Job.Step.Depfile, Job.Step.Stamp})
    if (!File.empty())
      Folders.insert(path::parent_path(resolve(File)).str());
  llvm::for_each(Folders, removeUnfinishedWrites);
  return runBuildStep(Job, Input, Work, Result);
}

Error port(const Request &Job, llvm::raw_ostream &Out, Outcome &Result,
           const Journal *Record = nullptr) {
  Inputs Input;
  if (Error Bad = discover(Job, Result.Notes).moveInto(Input))
    return Bad;
  if (Error Bad = checkReportFile(Job, Input))
    return Bad;
  if (Job.Do == Action::Translate)
    return translate(Job, Input, Out, Result);
  Analyser Work(Job, *Input.Settings);
  if (Job.Do == Action::Build)
    return build(Job, Input, Work, Result);
  if (Error Bad = checkForSources(Job, Input))
    return Bad;
  if (Error Bad = analyse(Job, Input, Work, Result); Bad || Job.Do == Action::Check)
    return Bad;

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Items, Job.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = checkNewNames(Input.Items, Job.Do == Action::InPlace))
    return Bad;
  return Job.Do == Action::Copy   ? writeCopy(Job, Input, Support, Result)
         : Job.Do == Action::Diff ? writeDiff(Input, Support, Out, Result)
                                  : writeInPlace(Input.Items, Support, Result, Record);
}

/// A file that \p Job names gets its new name, if it is renamed here.
Error finishInterrupted(Request &Job, const Journal &Record, Outcome &Result) {
  std::vector<std::string> SaidAgainLater;
  Inputs Input;
  if (Error Bad = discover(Job, SaidAgainLater).moveInto(Input))
    return Bad;
  std::vector<Item> Finished;
  if (Error Bad = finishInPlace(Input.Items, Record, Result).moveInto(Finished))
    return Bad;
  if (!Finished.empty())
    Result.Notes.push_back(fmt::format("finished an interrupted port first, which had left {}",
                                       counted(Finished.size(), "file")));
  llvm::StringMap<StringRef> NewNames;
  for (const Item &File : Finished)
    NewNames[File.Path] = File.NewPath;
  for (std::string &Given : Job.Paths)
    if (const StringRef New = NewNames.lookup(resolve(Given)); !New.empty() && !fs::exists(Given))
      Given = shown(New);
  return Error::success();
}

/// The lock comes before the first look at the tree, which another port may be changing.
Error portInPlace(Request Job, llvm::raw_ostream &Out, Outcome &Result) {
  std::string Root;
  for (const std::string &Given : Job.Paths) {
    const std::string Folder = resolve(fs::is_directory(Given) ? Given : path::parent_path(Given));
    if (Root.empty())
      Root = Folder;
    while (!isWithin(Folder, Root) && path::has_parent_path(Root))
      Root = path::parent_path(Root).str();
  }
  const TreeLock Turn(Root);
  removeUnfinishedWrites(Root);
  const Journal Record(Root);
  if (Error Bad = Record.exists() ? finishInterrupted(Job, Record, Result) : Error::success())
    return Bad;
  return port(Job, Out, Result, &Record);
}

} // namespace

Error writeReport(StringRef Path, StringRef Text) {
  if (Path != "-" && (!fs::exists(Path) || fs::is_regular_file(Path)) && !Path.starts_with("/dev/"))
    return writeFile(resolve(Path), Text, Path);
  std::error_code Code;
  llvm::raw_fd_ostream Out(Path, Code, fs::OF_Append);
  if (!Code) {
    (Out << Text).flush();
    Code = Out.error();
    Out.clear_error();
  }
  return Code ? failure("{}: cannot write: {}", Path, Code.message()) : Error::success();
}

Outcome run(const Request &Job, llvm::raw_ostream &Out) {
  Outcome Result;
  Error Bad = Job.Do == Action::InPlace ? portInPlace(Job, Out, Result) : port(Job, Out, Result);
  llvm::handleAllErrors(std::move(Bad), [&](const llvm::ErrorInfoBase &Failure) {
    Result.Failures.push_back(Failure.message());
  });
  return Result;
}

} // namespace hipshift

#include "hipshift/Project/Project.h"

#include "Analysis.h"
#include "Outputs.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

void collect(std::vector<Item> &Items, Outcome &Result) {
  for (Item &File : Items) {
    if (!File.Failure.empty())
      Result.Failures.push_back(File.Failure);
    llvm::append_range(Result.Diagnostics, std::exchange(File.Diagnostics, {}));
    Result.Sources += File.What == Item::Kind::Source;
    Result.Changed += File.isChanged();
    Result.Edits += File.Change.Edits.size();
  }
}

Error translate(const Request &Job, Inputs &Input, llvm::raw_ostream &Out, Outcome &Result) {
  // Read once, as it may be a pipe.
  const auto Bytes = llvm::MemoryBuffer::getFileOrSTDIN(Job.Paths.front());
  if (!Bytes)
    return failure("{}: cannot read: {}", Job.Paths.front(), Bytes.getError().message());
  Item &File = Input.Items.front();
  Analyser Work(Job, *Input.Settings);
  Work.analyse(File, (*Bytes)->getBuffer());
  collect(Input.Items, Result);
  if (!File.Failure.empty())
    return Error::success();

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Items, Job.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = writeInPlace({}, Support, Result))
    return Bad;
  Out << applyEdits((*Bytes)->getBuffer(), File.Change.Edits);
  return Error::success();
}

/// A mistyped path must not pass for a clean tree. Files that were named and then excluded may.
Error checkForSources(const Request &Job, const Inputs &Input) {
  const auto Counts = [&](const Item &File) {
    return File.What == Item::Kind::Source || File.What == Item::Kind::BuildFile ||
           !File.Failure.empty() ||
           (File.What != Item::Kind::Folder &&
            llvm::is_contained(Input.Settings->inputs(), File.Path) &&
            Input.Settings->isSource(File.Path, *File.Folder));
  };
  if (llvm::any_of(Input.Items, Counts))
    return Error::success();
  return failure("{}: no source file found; 'suffixes' in .hipshift.yaml adds to the known ones",
                 llvm::join(Job.Paths, ", "));
}

Error port(const Request &Job, llvm::raw_ostream &Out, Outcome &Result) {
  Inputs Input;
  if (Error Bad = discover(Job, Result.Notes).moveInto(Input))
    return Bad;
  if (Job.Do == Action::Translate)
    return translate(Job, Input, Out, Result);
  if (Error Bad = checkForSources(Job, Input))
    return Bad;

  Analyser Work(Job, *Input.Settings);
  Work.analyseAll(Input.Items);
  collect(Input.Items, Result);
  if (Job.Do == Action::Check)
    return Error::success();

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Items, Job.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = checkNewNames(Input.Items, Job.Do == Action::InPlace))
    return Bad;
  return Job.Do == Action::Copy   ? writeCopy(Job, Input, Support, Result)
         : Job.Do == Action::Diff ? writeDiff(Input, Support, Out, Result)
                                  : writeInPlace(Input.Items, Support, Result);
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
  llvm::handleAllErrors(port(Job, Out, Result), [&](const llvm::ErrorInfoBase &Failure) {
    Result.Failures.push_back(Failure.message());
  });
  return Result;
}

} // namespace hipshift

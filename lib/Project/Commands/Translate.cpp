#include "hipshift/Project/Translate.h"

#include "Build/Depfile.h"
#include "Output/Outputs.h"
#include "Results/Summary.h"
#include "Workers/Analysis.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

Error run(const SharedOptions &Shared, const TranslateOptions &Own, llvm::raw_ostream &Out,
          Outcome &Result) {
  Inputs Input;
  if (Error Bad =
          discover(Shared, {.IsSelfContained = true, .StdinName = Own.StdinName}, Result.Notes)
              .moveInto(Input))
    return Bad;

  // Read once, as it may be a pipe.
  const auto Bytes = llvm::MemoryBuffer::getFileOrSTDIN(Shared.Paths.front());
  if (!Bytes)
    return failure("{}: cannot read: {}", Shared.Paths.front(), Bytes.getError().message());
  InputFile &File = Input.Files.front();
  Analyser Analysis(Shared, *Input.Settings);
  Analysis.analyse(File, (*Bytes)->getBuffer());
  Analysis.noteUnreadHeaders(Input.Files, Result.Notes);
  const std::string Text = applyEdits((*Bytes)->getBuffer(), File.Change.Edits);

  using Kind = OutputGuard::Content::Kind;
  OutputGuard Guard(Shared, Input);
  if (Shared.Paths.front() == "-")
    Guard.protect("/dev/stdin", "this input");
  std::optional<OutputFile> Output, Depfile;
  if (Error Bad = Guard.approve("-o", Own.OutputFile, {Kind::Port, File.Path, Text}, Output))
    return Bad;
  if (Error Bad = Guard.approve("--depfile", Own.Depfile, {Kind::Depfile}, Depfile))
    return Bad;
  if (Error Bad = Guard.approveReport(Result.ReportFile))
    return Bad;
  Result.Suppressed = Analysis.filterFindings(File);
  summarise(Shared, Input, Result);
  if (!File.Failure.empty())
    return Error::success();

  std::vector<SupportFile> Support;
  if (Error Bad = planSupportFiles(Input.Files, Shared.Force).moveInto(Support))
    return Bad;
  Result.SupportHeaders = Support.size();
  if (Error Bad = writeInPlace({}, Support, Result))
    return Bad;
  if (!Output) {
    Out << Text;
    return Error::success();
  }
  // A build must not take a port with errors for done.
  if (Result.HasBlockingFindings && Depfile)
    return Error::success();
  std::vector<std::string> Read = {File.Path};
  llvm::append_range(Read, llvm::make_pointee_range(File.Headers));
  for (const std::string &Path : Input.Settings->filesRead())
    Read.push_back(resolve(Path));
  Read.push_back(Shared.WorkerProgram);
  if (Depfile)
    if (Error Bad = writeDepfile(Depfile->path(), Own.OutputFile, Read))
      return Bad;
  return Output->write(Text);
}

} // namespace

Outcome translate(const SharedOptions &Shared, const TranslateOptions &Own,
                  llvm::raw_ostream &Out) {
  Outcome Result;
  Result.addFailures(run(Shared, Own, Out, Result));
  return Result;
}

} // namespace hipshift

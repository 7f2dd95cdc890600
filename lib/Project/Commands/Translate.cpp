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
  if (!Own.OutputFile.empty() && fs::equivalent(Own.OutputFile, Shared.Paths.front()))
    return failure("{}: the output would overwrite the input; 'port --in-place' does that safely",
                   Own.OutputFile);
  // Read once, as it may be a pipe.
  const auto Bytes = llvm::MemoryBuffer::getFileOrSTDIN(Shared.Paths.front());
  if (!Bytes)
    return failure("{}: cannot read: {}", Shared.Paths.front(), Bytes.getError().message());
  InputFile &File = Input.Files.front();
  Analyser Analysis(Shared, *Input.Settings);
  Analysis.analyse(File, (*Bytes)->getBuffer());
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
  const std::string Text = applyEdits((*Bytes)->getBuffer(), File.Change.Edits);
  if (Own.OutputFile.empty()) {
    Out << Text;
    return Error::success();
  }
  // A build must not take a port with errors for done.
  if (Result.HasBlockingFindings && !Own.Depfile.empty())
    return Error::success();
  std::vector<std::string> Read = {File.Path};
  llvm::append_range(Read, llvm::make_pointee_range(File.Headers));
  for (const std::string &Path : Input.Settings->filesRead())
    Read.push_back(resolve(Path));
  Read.push_back(Shared.WorkerProgram);
  if (!Own.Depfile.empty())
    if (Error Bad = writeDepfile(Own.Depfile, Own.OutputFile, Read))
      return Bad;
  return writeReport(Own.OutputFile, Text);
}

} // namespace

Outcome translate(const SharedOptions &Shared, const TranslateOptions &Own,
                  llvm::raw_ostream &Out) {
  Outcome Result;
  Result.addFailures(run(Shared, Own, Out, Result));
  return Result;
}

} // namespace hipshift

#include "Build/StepOutputs.h"

#include "Output/OutputGuard.h"

namespace hipshift {

Error approveStepOutputs(const SharedOptions &Shared, const BuildStepOptions &Step,
                         const Inputs &Input, StringRef MirrorFolder, StringRef OutputText,
                         bool OwnsOutput, Outcome &Result) {
  using Kind = OutputGuard::Content::Kind;
  OutputGuard Guard(Shared, Input);
  Guard.protect(Step.Declared, "the list of declared headers");
  for (const InputFile &File : Input.Files)
    Guard.protect(File.Path, "this input");
  std::optional<OutputFile> Approved;
  if (Error Bad = Guard.approve("-o", Step.OutputFile,
                                {OwnsOutput ? Kind::KnownOutput : Kind::Port,
                                 Input.Settings->inputs().front(), OutputText},
                                Approved))
    return Bad;
  if (Error Bad = Guard.approve("--depfile", Step.Depfile, {Kind::Depfile}, Approved))
    return Bad;
  if (Error Bad = Guard.approve("--stamp", Step.Stamp, {}, Approved))
    return Bad;
  if (Error Bad = Guard.checkCacheFolder("--mirror", MirrorFolder))
    return Bad;
  return Guard.approveReport(Result.ReportFile);
}

} // namespace hipshift

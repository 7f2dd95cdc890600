// `hipshift build`.

#include "SharedArguments.h"

#include "hipshift/Project/Build.h"

namespace hipshift {
namespace {

class BuildCommand : public Command {
public:
  BuildCommand()
      : Command(
            "build", "Port one source and its headers as a step of a build",
            "Examples:\n"
            "  hipshift build --rescan out/hipshift-mirror\n"
            "  hipshift build src/kernel.cu -I include -o out/kernel.hip --depfile out/kernel.d") {}

  void addOptions(OptionList &List) override {
    List.add("PATH", &Shared.Options.Paths, "",
             "A source, folders of headers, or mirrors to rescan")
        .IsRequired = true;

    List.startGroup("Step");
    List.add("-o", &Step.OutputFile, "FILE", "The file to compile in place of the source");
    List.add("--depfile", &Step.Depfile, "FILE",
             "Write what the step depends on, as a rule for Make");
    Option &Format = List.add("--depfile-format", &DepfileFormat, "make|ninja",
                              "Matters only if the output's path has special characters");
    Format.Choices = {"make", "ninja"};
    Format.Needs = "--depfile";
    List.add("--mirror", &Step.Mirror, "DIR",
             "Where headers go; hipshift-mirror beside the output by default");
    List.add("--stamp", &Step.Stamp, "FILE",
             "Always write this, and the output only if it must be compiled");
    List.add("--declared", &Step.Declared, "FILE",
             "Lists the copies, or for --rescan the stamps, that the build tool knows");
    List.add("-x", &Language, "cu", "The source is CUDA, whatever its suffix").Choices = {"cu"};
    List.add("--self-contained", &Step.IsSelfContained, "",
             "Write the output as translate does, to be installed")
        .Needs = "-o";
    List.add("--rescan", &Rescans, "", "Mark the steps that are out of date, and port nothing");
    Shared.addOptions(List);
  }

  ExitCode run(const std::string &Program) override {
    Step.IsCuda = !Language.empty();
    Step.DepfileIsForNinja = DepfileFormat == "ninja";
    const SharedOptions &Options = Shared.finish(Program);
    const std::string StepPaths = Step.OutputFile + Step.Depfile + Step.Mirror + Step.Stamp +
                                  Options.ConfigFile + Options.ReportFile;
    if (Rescans && (!StepPaths.empty() || Step.IsCuda || !Options.FlagFiles.empty() ||
                    Options.Flags != Settings()))
      return usageError("--rescan takes mirrors and --declared, but no option of a step", Name);
    Outcome Result = Rescans ? rescan(Options.Paths, Step.Declared) : build(Options, Step);
    if (Options.Force)
      Result.Notes.emplace_back("--force has no effect on a build");
    return Shared.report(Result, llvm::errs());
  }

private:
  SharedArguments Shared;
  BuildStepOptions Step;
  std::string Language, DepfileFormat;
  bool Rescans = false;
};

} // namespace

std::unique_ptr<Command> buildCommand() { return std::make_unique<BuildCommand>(); }

} // namespace hipshift

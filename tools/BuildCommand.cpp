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
            "Example:\n"
            "  hipshift build src/kernel.cu -I include -o out/kernel.hip --depfile out/kernel.d") {}

  void addOptions(OptionList &List) override {
    List.add("PATH", &Shared.Options.Paths, "", "A source, or folders of headers").IsRequired =
        true;

    List.startGroup("Step");
    List.add("-o", &Step.OutputFile, "FILE", "The file to compile in place of the source");
    List.add("--depfile", &Step.Depfile, "FILE",
             "Write what the step depends on, as a rule for Make");
    List.add("--mirror", &Step.Mirror, "DIR",
             "Where headers go; hipshift-mirror beside the output by default");
    List.add("--stamp", &Step.Stamp, "FILE",
             "Always write this, and the output only if it must be compiled");
    List.add("--declared", &Step.Declared, "FILE",
             "Lists the mirrored headers that the build tool knows of");
    List.add("-x", &Language, "cu", "The source is CUDA, whatever its suffix").Choices = {"cu"};
    Shared.addOptions(List);
  }

  ExitCode run(const std::string &Program) override {
    Step.IsCuda = !Language.empty();
    Outcome Result = build(Shared.finish(Program), Step);
    return Shared.report(Result, llvm::errs());
  }

private:
  SharedArguments Shared;
  BuildStepOptions Step;
  std::string Language;
};

} // namespace

std::unique_ptr<Command> buildCommand() { return std::make_unique<BuildCommand>(); }

} // namespace hipshift

// `hipshift check`.

#include "NextSteps.h"
#include "SharedArguments.h"

#include "hipshift/Project/Check.h"

namespace hipshift {
namespace {

class CheckCommand : public Command {
public:
  CheckCommand()
      : Command("check", "Report what blocks a port, and write nothing",
                "Examples:\n"
                "  hipshift check src include\n"
                "  hipshift check . --baseline hipshift-baseline.json --format github\n"
                "  hipshift check . -U WITH_CUDNN --format html --output report.html") {}

  void addOptions(OptionList &List) override {
    List.add("PATH", &Shared.Options.Paths, "", "Files and folders").IsRequired = true;

    List.startGroup("Gate");
    List.add("--ported", &Own.IsPorted, "", "Also fail on anything that a port would still change");
    List.add("--baseline", &Shared.Options.Flags.Baseline, "FILE",
             "Fail only on findings that are not in this baseline");
    List.add("--write-baseline", &Own.NewBaseline, "FILE",
             "Accept the current findings, by writing them to FILE")
        .Excludes = "--baseline";
    List.add("--prune-baseline", &Own.PrunesBaseline, "",
             "Remove the baseline's entries that no longer match a finding")
        .Excludes = "--write-baseline";
    List.add("--compile", &Own.Compiles, "", "Also compile the port with this machine's ROCm");
    List.add("--hip-compiler", &Own.Compiler, "PROGRAM",
             "The compiler for --compile, in place of hipcc")
        .Needs = "--compile";
    Shared.addOptions(List);
  }

  ExitCode run(const std::string &Program) override {
    Outcome Result = check(Shared.finish(Program), Own);
    Result.CommandLine = shellCommand(Arguments);
    if (Shared.Options.Force && Own.NewBaseline.empty())
      Result.Notes.emplace_back("--force has no effect on a check without --write-baseline");
    const ExitCode Code = Shared.report(Result, llvm::outs());
    const bool HasEdits = Own.IsPorted && Result.Changed && !Result.Diagnostics.empty();
    const bool IsPortable = Result.Changed && !Own.IsPorted && Result.Accepted.empty();
    Shared.printSummary(Result,
                        {.Hint = HasEdits ? "'hipshift port --in-place' makes the edits" : "",
                         .IfNoErrors = {whatNoErrorsCovers(Own.Compiles),
                                        IsPortable ? howToPort(Shared.Options.Paths) : ""}});
    return Code;
  }

private:
  SharedArguments Shared;
  CheckOptions Own;
};

} // namespace

std::unique_ptr<Command> checkCommand() { return std::make_unique<CheckCommand>(); }

} // namespace hipshift

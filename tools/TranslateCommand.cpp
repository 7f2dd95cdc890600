// `hipshift translate`.

#include "SharedArguments.h"

#include "hipshift/Project/Translate.h"

namespace hipshift {
namespace {

class TranslateCommand : public Command {
public:
  TranslateCommand()
      : Command("translate", "Print one file, ported and self-contained",
                "Examples:\n"
                "  hipshift translate kernel.cu > kernel.hip\n"
                "  generate | hipshift translate - --stdin-name api.c") {}

  void addOptions(OptionList &List) override {
    List.add("FILE", &File, "", "A file, or - for standard input").IsRequired = true;
    List.add("--stdin-name", &Own.StdinName, "FILE", "The path that standard input stands for");
    List.add("-o", &Own.OutputFile, "FILE", "Write it here instead");
    List.add("--depfile", &Own.Depfile, "FILE", "Write what that depends on, as a rule for Make")
        .Needs = "-o";
    Shared.addOptions(List);
  }

  ExitCode run(const std::string &Program) override {
    Shared.Options.Paths = {File};
    Outcome Result = translate(Shared.finish(Program), Own, llvm::outs());
    if (File != "-" && Own.StdinName != TranslateOptions().StdinName)
      Result.Notes.emplace_back("--stdin-name has no effect, as the input is a file");
    const ExitCode Code = Shared.report(Result, llvm::errs());
    Shared.printSummary(Result, {.HasWritten = true});
    return Code;
  }

private:
  SharedArguments Shared;
  TranslateOptions Own;
  std::string File;
};

} // namespace

std::unique_ptr<Command> translateCommand() { return std::make_unique<TranslateCommand>(); }

} // namespace hipshift

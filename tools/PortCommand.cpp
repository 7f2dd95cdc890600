// `hipshift port`.

#include "NextSteps.h"
#include "SharedArguments.h"

#include "hipshift/Project/Port.h"

namespace hipshift {
namespace {

using Destination = PortOptions::Destination;

std::string whatWasWritten(const PortOptions &Own, const Outcome &Result) {
  const auto Also = [](size_t Count, StringRef Format, StringRef Noun) {
    return Count ? fmt::format(fmt::runtime(Format.str()), counted(Count, Noun)) : "";
  };
  const std::string Support = Also(Result.SupportHeaders, "; {} in use", "support header");
  if (Own.To == Destination::Copy)
    return fmt::format("wrote {} to {}{}{}{}", counted(Result.Written, "file"), Own.OutputDir,
                       Also(Result.Merged, ", merged the hand edits in {}", "file"),
                       Also(Result.StaleRemoved, ", removed {}", "stale file"), Support);
  if (Own.To == Destination::InPlace)
    return fmt::format(
        "wrote {} in place{}{}", counted(Result.Written, "file"),
        Also(Result.Backups, ", with {} (*.orig) of what git could not restore", "backup"),
        Support);
  if (Result.Changed && !Result.DiffBase.empty())
    return fmt::format("'git apply' takes the diff in {}{}",
                       Result.DiffBase == "." ? "this folder" : Result.DiffBase, Support);
  return "";
}

class PortCommand : public Command {
public:
  PortCommand()
      : Command("port", "Port files or trees",
                "Examples:\n"
                "  hipshift port project -o project-hip\n"
                "  hipshift port . --in-place -p build --exclude third_party\n"
                "  hipshift port src --diff --extension hip | git apply") {}

  void addOptions(OptionList &List) override {
    List.add("PATH", &Shared.Options.Paths, "", "Files and folders").IsRequired = true;

    List.startGroup("Where to (choose one)");
    List.add("-o", &Own.OutputDir, "DIR", "Write a ported copy to DIR, and keep your edits there");
    List.add("--in-place", &InPlace, "",
             "Replace the files, which then no longer build for NVIDIA");
    List.add("--diff", &Diff, "", "Print a patch for 'git apply', and change nothing");
    Shared.addOptions(List);
  }

  ExitCode run(const std::string &Program) override {
    const SharedOptions &Options = Shared.finish(Program);
    if (!Own.OutputDir.empty() + InPlace + Diff != 1)
      return usageError("port needs exactly one of -o DIR, --in-place and --diff", Name);
    Own.To = InPlace ? Destination::InPlace : Diff ? Destination::Diff : Destination::Copy;
    Outcome Result = port(Options, Own, llvm::outs());
    Result.CommandLine = shellCommand(Arguments);
    const ExitCode Code = Shared.report(Result, llvm::errs());
    const StringRef Ported = InPlace ? Options.Paths.front() : Own.OutputDir;
    Shared.printSummary(Result, {.HasWritten = !Diff,
                                 .Written = whatWasWritten(Own, Result),
                                 .IfNoErrors = {whatNoErrorsCovers(/*IsCompiled=*/false),
                                                Diff ? "" : howToBuild(Ported)}});
    return Code;
  }

private:
  SharedArguments Shared;
  PortOptions Own;
  bool InPlace = false, Diff = false;
};

} // namespace

std::unique_ptr<Command> portCommand() { return std::make_unique<PortCommand>(); }

} // namespace hipshift

// `hipshift explain`.

#include "Command.h"

#include "hipshift/Core/Catalogue.h"

namespace hipshift {
namespace {

class ExplainCommand : public Command {
public:
  ExplainCommand()
      : Command("explain", "Give a finding's cause and fix, or list the rules",
                "Example:\n"
                "  hipshift explain unsupported-name") {}

  void addOptions(OptionList &List) override {
    List.add("RULE", &Rule, "", "The name in brackets after a finding");
  }

  ExitCode run(const std::string &) override {
    if (Rule.empty()) {
      for (const RuleEntry &Entry : ruleCatalogue())
        llvm::outs() << fmt::format("{:<21}{}\n", Entry.Name, Entry.Summary);
      return Done;
    }
    Expected<RuleEntry> Entry = findRule(StringRef(Rule).trim("[]"));
    if (!Entry) {
      printError(toString(Entry.takeError()));
      return Trouble;
    }
    llvm::outs().changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Entry->Name;
    llvm::outs().resetColor() << fmt::format(": {}\n\n{}", Entry->Summary, Entry->Explanation);
    return Done;
  }

private:
  std::string Rule;
};

} // namespace

std::unique_ptr<Command> explainCommand() { return std::make_unique<ExplainCommand>(); }

} // namespace hipshift

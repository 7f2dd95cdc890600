#include "hipshift/Rewrite/Rewrite.h"

#include "Parser.h"
#include "Requirements.h"
#include "Rule.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

#define RULE(Name) std::unique_ptr<Rule> create##Name();
#include "Rules.inc"
#undef RULE

/// Takes one file through every rule.
class Rewriter {
public:
  Rewriter(const Unit &Files, const Options &Settings) : File(Files, Settings) {
#define RULE(Name) Rules.push_back({#Name, create##Name()});
#include "Rules.inc"
#undef RULE
    std::ranges::stable_sort(Rules, {}, [](const Entry &E) { return E.Body->stage(); });
    for (const Entry &E : Rules)
      llvm::append_range(Triggers, E.Body->triggers(File));
  }

  bool needsParse() const { return !Triggers.empty() || File.options().ParseAlways; }

  void parse() {
    parseCovering(File, Triggers, [&](const Ast &Tree) {
      for (const Entry &E : Rules)
        E.Body->match(File, Tree);
    });
  }

  void reportDeadParser(StringRef Cause) {
    const auto InMain = llvm::find_if(Triggers, [&](Place P) { return P.File == &File.main(); });
    const Token &At = InMain == Triggers.end() ? Token::none() : *InMain->At;
    File.Result.Findings.push_back(
        {"parse-failed", Severity::Warning, At.Offset, At.End - At.Offset,
         fmt::format("the parser {}, so the file was ported by tokens alone; check its own names "
                     "that look like CUDA's, and its overloads",
                     Cause)});
  }

  Expected<Changes> run() {
    Stage Previous = Stage::Meaning;
    for (const Entry &E : Rules) {
      if (std::exchange(Previous, E.Body->stage()) == Stage::Meaning && Previous != Stage::Meaning)
        File.decideDialect();
      File.RunningRule = llvm::convertToSnakeFromCamelCase(E.ClassName);
      std::ranges::replace(File.RunningRule, '_', '-');
      E.Body->run(File);
    }
    noteRequirements(File);
    return File.finish();
  }

private:
  struct Entry {
    StringRef ClassName;
    std::unique_ptr<Rule> Body;
  };

  Context File;
  std::vector<Entry> Rules;
  std::vector<Place> Triggers;
};

Expected<std::optional<Changes>> rewriteIfTokensSuffice(const Unit &Files,
                                                        const Options &Settings) {
  Rewriter Work(Files, Settings);
  if (Work.needsParse())
    return std::nullopt;
  return Work.run();
}

Expected<Changes> rewriteWithParser(const Unit &Files, const Options &Settings) {
  Rewriter Work(Files, Settings);
  if (Work.needsParse())
    Work.parse();
  return Work.run();
}

Expected<Changes> rewriteAfterParserDied(const Unit &Files, const Options &Settings,
                                         StringRef Cause) {
  Rewriter Work(Files, Settings);
  Work.reportDeadParser(Cause);
  return Work.run();
}

} // namespace hipshift

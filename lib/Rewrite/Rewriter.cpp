#include "Rewriter.h"

#include "Requirements.h"
#include "Sema/Ast.h"
#include "Sema/Parser.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

#define RULE(Class, Name) std::unique_ptr<Rule> create##Class();
#include "Rules.inc"
#undef RULE

std::vector<Rewriter::Entry> Rewriter::allRules() {
  std::vector<Entry> All;
#define RULE(Class, Name) All.push_back({Name, create##Class()});
#include "Rules.inc"
#undef RULE
  return All;
}

Rewriter::Rewriter(const Unit &Files, const Options &Settings, const Profile &Conventions,
                   std::vector<Entry> Rules)
    : Ctx(Files, Settings, Conventions), Rules(std::move(Rules)) {
  std::ranges::stable_sort(this->Rules, {}, [](const Entry &E) { return E.Body->stage(); });
  for (Entry &E : this->Rules) {
    const std::vector<Place> Places = E.Body->triggers(Ctx);
    E.HasTriggers = !Places.empty();
    llvm::append_range(Triggers, Places);
  }
  // Which branches are parsed together must not depend on the order of the rules.
  std::ranges::sort(Triggers, {}, [](Place P) { return std::pair(P.File->Index, P.At->Offset); });
}

void Rewriter::parse() {
  const auto Matches = [&](const Entry &E) { return E.HasTriggers || Ctx.options().ParseAlways; };
  const bool WantsAlternatives = llvm::any_of(
      Rules, [&](const Entry &E) { return Matches(E) && E.Body->matchesAlternatives(); });
  IsParsedInPart =
      !parseCovering({Ctx.reach(), Ctx.options(), Ctx.UserDefined, Triggers, WantsAlternatives},
                     [&](const Ast &Tree) {
                       if (!Tree.isAlternative())
                         Ctx.Answers.record(Tree, Triggers);
                       for (const Entry &E : Rules)
                         if (Matches(E) && (!Tree.isAlternative() || E.Body->matchesAlternatives()))
                           E.Body->match(Ctx, Tree);
                     });
}

Finding Rewriter::parseFinding(std::string Message) const {
  const bool IsInMain = !Triggers.empty() && Triggers.front().File == &Ctx.main();
  const Token &At = IsInMain ? *Triggers.front().At : Token::none();
  return {"parse-failed", Severity::Warning, At.Offset, At.End - At.Offset, std::move(Message)};
}

Finding Rewriter::parseFailure(StringRef Cause) const {
  return parseFinding(fmt::format(
      "the parser {}, so the file was ported by tokens alone, without types or declarations; "
      "review its diff, above all the overloads and any names of your own that look like CUDA's",
      Cause));
}

void Rewriter::runStage(llvm::MutableArrayRef<Entry> Members, std::vector<NamedOutput> &Outputs) {
  const size_t First = Outputs.size();
  IncludePlan Includes(Ctx.main(), Ctx.options());
  for (const Entry &E : Members) {
    ChangeBuilder Out(Ctx);
    E.Body->run(Ctx, Out);
    Includes.merge(Out.includes());
    Outputs.push_back({Out.take(), E.Body->stage(), E.Name});
  }
  Ctx.Includes.merge(Includes);
  for (const NamedOutput &Output : llvm::drop_begin(Outputs, First)) {
    for (const ArrayRef<Token> Tokens : Output.Claimed)
      Ctx.claim(Tokens);
    Ctx.UserDefined.insert(Output.UserDefined.begin(), Output.UserDefined.end());
  }
}

Expected<Changes> Rewriter::run() {
  std::vector<NamedOutput> Outputs;
  Outputs.reserve(Rules.size() + 1);
  for (llvm::MutableArrayRef<Entry> Rest = Rules; !Rest.empty();) {
    const Stage Current = Rest.front().Body->stage();
    const auto Members =
        Rest.take_while([&](const Entry &E) { return E.Body->stage() == Current; });
    runStage(Members, Outputs);
    if (Current == Stage::Ownership)
      Ctx.detectHip();
    Rest = Rest.drop_front(Members.size());
  }
  ChangeBuilder Out(Ctx);
  noteRequirements(Ctx, Out);
  Outputs.push_back({Out.take(), Stage::Leftovers, ""});
  Expected<Changes> Result = merge(Ctx, std::move(Outputs));
  if (Result && IsParsedInPart)
    Result->Findings.push_back(
        parseFinding("this file needs so much of a template library that the parser read only the "
                     "nearest declarations; review the code that depends on the library's types, "
                     "or pass '--parse always', which is slower"));
  return Result;
}

} // namespace hipshift

#include "hipshift/Report/Suppressions.h"

#include "hipshift/Core/Catalogue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace hipshift {
namespace {

/// What follows `hipshift:`, where that opens the comment or a second one inside it.
StringRef instructionIn(StringRef Comment) {
  const auto [Before, After] = Comment.split("hipshift:");
  const StringRef Lead = Before.rtrim(" \t");
  return !Lead.empty() && StringRef("/*!#<").contains(Lead.back()) ? After.ltrim(" \t") : "";
}

/// Its own line if there is code on that, else the next that is not a comment's.
size_t silencedLine(const Locator &Places, size_t Line) {
  if (!Places.code(Line).empty())
    return Line;
  do
    ++Line;
  while (Line < Places.lineCount() && Places.code(Line).empty() &&
         !Places.line(Line).trim(" \t\\").empty());
  return Line;
}

} // namespace

std::vector<Suppression> findSuppressions(Locator &Places, ArrayRef<StringRef> Comments,
                                          std::vector<Diagnostic> &Faults) {
  std::vector<Suppression> Found;
  const auto OffsetOf = [&](StringRef Part) { return size_t(Part.data() - Places.text().data()); };
  const auto Reject = [&](StringRef Part, std::string Message) {
    Faults.push_back(Places.locate(
        {"bad-suppression", Severity::Error, OffsetOf(Part), Part.size(), std::move(Message)}));
  };
  for (const StringRef Comment : Comments) {
    const StringRef Instruction = instructionIn(Comment);
    const StringRef Verb = Instruction.take_while(llvm::isAlpha);
    StringRef List = Instruction.drop_front(Verb.size()).ltrim(" \t");
    if (Verb != "allow" &&
        (Verb.empty() || Verb == "on" || Verb == "off" || !List.starts_with("(")))
      continue;
    if (Verb != "allow" || !List.consume_front("(") || !List.contains(')') ||
        List.split(')').first.trim(" \t,").empty()) {
      Reject(Verb, "a suppression reads 'hipshift: allow(RULE, ...)'");
      continue;
    }
    const size_t Line = silencedLine(Places, Places.position(OffsetOf(Verb)).Line);
    llvm::SmallVector<StringRef> Names;
    llvm::SplitString(List.split(')').first, Names, ", \t\r\n");
    for (const StringRef Name : Names) {
      if (Expected<RuleEntry> Rule = findRule(Name); !Rule)
        Reject(Name, toString(Rule.takeError()));
      else
        Found.push_back(
            {Name.str(), Line,
             Places.locate({"unused-suppression", Severity::Warning, OffsetOf(Name), Name.size(),
                            fmt::format("there is no '{}' finding to allow here", Name)})});
    }
  }
  return Found;
}

size_t suppress(std::vector<Diagnostic> &Diagnostics, ArrayRef<Suppression> Suppressions,
                llvm::function_ref<bool(StringRef)> HasRun) {
  std::map<std::pair<size_t, StringRef>, bool> IsUsed;
  for (const Suppression &S : Suppressions)
    IsUsed[{S.Line, S.Rule}] = false;
  const auto Silences = [&](const Diagnostic &D) {
    const auto Found = IsUsed.find({D.Line, D.What.Rule});
    if (Found != IsUsed.end())
      Found->second = true;
    return Found != IsUsed.end();
  };
  const size_t Removed = std::erase_if(Diagnostics, Silences);
  for (const Suppression &S : Suppressions)
    if (!IsUsed[{S.Line, S.Rule}] && S.Rule != S.IfUnused.What.Rule && HasRun(S.Rule) &&
        !Silences(S.IfUnused))
      Diagnostics.push_back(S.IfUnused);
  return Removed;
}

} // namespace hipshift

#include "hipshift/Core/Catalogue.h"

#include "hipshift/Core/Text.h"

namespace hipshift {
namespace {

constexpr EmbeddedFile Entries[] = {
#include "Catalogue.inc"
};

} // namespace

std::vector<RuleEntry> ruleCatalogue() {
  std::vector<RuleEntry> Rules;
  for (const EmbeddedFile &File : Entries) {
    const auto [Summary, Explanation] = File.Text.split("\n\n");
    Rules.push_back({File.Name.rsplit('.').first, Summary, Explanation});
  }
  return Rules;
}

Expected<RuleEntry> findRule(StringRef Name) {
  std::vector<StringRef> Names;
  for (const RuleEntry &Rule : ruleCatalogue()) {
    if (Rule.Name == Name)
      return Rule;
    Names.push_back(Rule.Name);
  }
  const std::string Hint = suggestion(Name, Names);
  return failure("there is no rule '{}'{}", Name,
                 Hint.empty() ? "; 'hipshift explain' lists them" : Hint);
}

} // namespace hipshift

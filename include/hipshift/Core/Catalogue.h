// Every rule's name and manual entry, from lib/Core/Catalogue/NAME.md.

#ifndef HIPSHIFT_CORE_CATALOGUE_H
#define HIPSHIFT_CORE_CATALOGUE_H

#include "hipshift/Core/Support.h"

#include <vector>

namespace hipshift {

struct RuleEntry {
  StringRef Name;
  StringRef Summary;     ///< one line
  StringRef Explanation; ///< Markdown: the cause, the fix and an example
};

/// Sorted by name.
std::vector<RuleEntry> ruleCatalogue();

/// Fails with a suggestion if there is no such rule.
Expected<RuleEntry> findRule(StringRef Name);

} // namespace hipshift

#endif

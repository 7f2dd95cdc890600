// Joins the outputs of the rules into the changes to a file, the same in whichever order they ran.

#ifndef HIPSHIFT_LIB_REWRITE_MERGE_H
#define HIPSHIFT_LIB_REWRITE_MERGE_H

#include "ChangeBuilder.h"
#include "Rule.h"

namespace hipshift {

struct NamedOutput : RuleOutput {
  Stage When;
  StringRef RuleName;
};

/// Fails if two edits overlap.
Expected<Changes> merge(const Context &Ctx, std::vector<NamedOutput> Outputs);

} // namespace hipshift

#endif

// Comments of the form `hipshift: allow(rule, ...)`.

#ifndef HIPSHIFT_REPORT_SUPPRESSIONS_H
#define HIPSHIFT_REPORT_SUPPRESSIONS_H

#include "hipshift/Core/Diagnostic.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

/// One rule of such a comment.
struct Suppression {
  std::string Rule;
  size_t Line = 0; ///< the one that it silences
  Diagnostic IfUnused;
};

/// \p Comments are parts of the text. One that is ill-formed, or names no rule, goes to \p Faults.
std::vector<Suppression> findSuppressions(Locator &Places, ArrayRef<StringRef> Comments,
                                          std::vector<Diagnostic> &Faults);

/// Removes what is silenced, and adds a warning for each suppression that silenced nothing though
/// its rule \p HasRun. Returns how many it removed.
size_t suppress(std::vector<Diagnostic> &Diagnostics, ArrayRef<Suppression> Suppressions,
                llvm::function_ref<bool(StringRef)> HasRun);

} // namespace hipshift

#endif

// Edits as a patch that `git apply` takes.

#ifndef HIPSHIFT_REPORT_DIFF_H
#define HIPSHIFT_REPORT_DIFF_H

#include "hipshift/Core/Edit.h"

#include "llvm/Support/raw_ostream.h"

namespace hipshift {

/// \p OldPath is empty for a new file, and differs from \p NewPath for a rename. Prints nothing if
/// nothing changes. Uses colour if \p Out has it enabled.
void printDiff(StringRef OldPath, StringRef NewPath, StringRef OldText, ArrayRef<Edit> Edits,
               llvm::raw_ostream &Out);

} // namespace hipshift

#endif

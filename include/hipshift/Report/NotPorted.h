// Edits as findings, for code that should need none.

#ifndef HIPSHIFT_REPORT_NOTPORTED_H
#define HIPSHIFT_REPORT_NOTPORTED_H

#include "hipshift/Core/Diagnostic.h"

namespace hipshift {

/// One for each line that \p Edits change, and for each place where they add lines.
std::vector<Diagnostic> notPorted(Locator &Places, ArrayRef<Edit> Edits);

/// For a change to a file as a whole.
Diagnostic notPorted(StringRef Path, StringRef Change);

} // namespace hipshift

#endif

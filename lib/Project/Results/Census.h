// Counts what a file's edits and findings come to.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_CENSUS_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_CENSUS_H

#include "hipshift/Project/Conversion.h"

namespace hipshift {

/// \p Edits and \p Findings are of \p Source, in file order.
Census takeCensus(const SourceFile &Source, ArrayRef<Edit> Edits, ArrayRef<Diagnostic> Findings);

} // namespace hipshift

#endif

// Counts a file's edits and findings, as HIPIFY's statistics report them.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_PORTSTATISTICS_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_PORTSTATISTICS_H

#include "hipshift/Project/Conversion.h"

namespace hipshift {

/// \p Edits and \p Findings are of \p Source, in file order.
PortStatistics computeStatistics(const SourceFile &Source, ArrayRef<Edit> Edits,
                                 ArrayRef<Diagnostic> Findings);

} // namespace hipshift

#endif

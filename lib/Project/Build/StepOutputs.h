// Passes what a build step is about to write through the OutputGuard.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_STEPOUTPUTS_H
#define HIPSHIFT_LIB_PROJECT_BUILD_STEPOUTPUTS_H

#include "Inputs/Discovery.h"

#include "hipshift/Project/Build.h"

namespace hipshift {

/// \p Input must hold every file that the step reads, and \p OutputText is for its output file.
/// \p OwnsOutput says that this file is known to be the step's own. Sets the report file of \p
/// Result.
Error approveStepOutputs(const SharedOptions &Shared, const BuildStepOptions &Step,
                         const Inputs &Input, StringRef MirrorFolder, StringRef OutputText,
                         bool OwnsOutput, Outcome &Result);

} // namespace hipshift

#endif

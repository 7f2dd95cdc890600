// `hipshift build`: one source, or a folder of headers, ported for a build tool.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_BUILDSTEP_H
#define HIPSHIFT_LIB_PROJECT_BUILD_BUILDSTEP_H

#include "Inputs/Discovery.h"
#include "Workers/Analysis.h"

#include "hipshift/Project/Build.h"

namespace hipshift {

/// \p Input holds the source. For folders of headers, it holds only the settings.
Error runBuildStep(const SharedOptions &Shared, const BuildStepOptions &Step, Inputs &Input,
                   Analyser &Analysis, Outcome &Result);

} // namespace hipshift

#endif

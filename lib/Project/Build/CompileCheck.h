// `check --compile`: what a real compiler says of the port, at the original lines.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_COMPILECHECK_H
#define HIPSHIFT_LIB_PROJECT_BUILD_COMPILECHECK_H

#include "HipCompiler.h"
#include "Inputs/Discovery.h"
#include "Workers/Analysis.h"

namespace hipshift {

/// Fails if there is none, or if it cannot compile for the targets at all.
Expected<HipCompiler> workingCompiler(const Request &Job, const Inputs &Input);

/// Adds the errors to the analysed items. A header that was not among them is added if it has one.
Error compileAll(const Request &Job, const HipCompiler &Compiler, Inputs &Input, Analyser &Work,
                 Outcome &Result);

} // namespace hipshift

#endif

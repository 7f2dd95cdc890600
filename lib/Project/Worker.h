// Runs the parser in a process of its own, as Clang can crash or run away on broken input.

#ifndef HIPSHIFT_LIB_PROJECT_WORKER_H
#define HIPSHIFT_LIB_PROJECT_WORKER_H

#include "hipshift/Project/Project.h"

namespace hipshift {

/// If the worker dies, the result is the port by tokens and a finding.
Expected<Changes> rewriteInWorker(const Unit &Files, const Options &Settings, const Request &Job);

} // namespace hipshift

#endif

// `hipshift check`: reports what blocks a port, and changes no source.

#ifndef HIPSHIFT_PROJECT_CHECK_H
#define HIPSHIFT_PROJECT_CHECK_H

#include "hipshift/Project/Outcome.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

struct CheckOptions {
  bool IsPorted = false; ///< whether a change that the port would make is a finding
  bool Compiles = false;
  bool PrunesBaseline = false;
  std::string Compiler, NewBaseline;
};

Outcome check(const SharedOptions &Shared, const CheckOptions &Own);

} // namespace hipshift

#endif

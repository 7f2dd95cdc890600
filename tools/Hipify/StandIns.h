// hipshift under the names of HIPIFY's programs.

#ifndef HIPSHIFT_TOOLS_HIPIFY_STANDINS_H
#define HIPSHIFT_TOOLS_HIPIFY_STANDINS_H

#include "hipshift/Core/Support.h"

#include <optional>

namespace hipshift {

/// The exit status, or nothing if the program's name in \p Words is not a stand-in's.
std::optional<int> runStandIn(ArrayRef<const char *> Words);

} // namespace hipshift

#endif

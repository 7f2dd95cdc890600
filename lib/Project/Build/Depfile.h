// What an output was made from, as a rule that Make and Ninja read.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H
#define HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H

#include "hipshift/Core/Support.h"

namespace hipshift {

/// The two differ only for a target or a depfile with special characters in its own path.
enum class DepfileFormat : uint8_t { Make, Ninja };

/// Writes the rule that \p Target, spelled as the build tool spells it, depends on the absolute
/// \p Paths. Make and Ninja have no common spelling for some characters, and none at all for
/// others. A path with one of these is named through a symbolic link in `DEPFILE.links/`.
Error writeDepfile(StringRef Depfile, StringRef Target, ArrayRef<std::string> Paths,
                   DepfileFormat Format = DepfileFormat::Make);

} // namespace hipshift

#endif

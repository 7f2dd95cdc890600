// What an output was made from, as a rule that Make and Ninja read.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H
#define HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H

#include "Settings/Setup.h"

namespace hipshift {

/// The rule for \p Target, which depends on \p Read, the settings and this program.
std::string depfileText(StringRef Target, ArrayRef<std::string> Read, const SharedOptions &Shared,
                        const Setup &Settings);

} // namespace hipshift

#endif

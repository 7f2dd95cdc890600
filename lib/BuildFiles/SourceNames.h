// What a path in a build file says by itself.

#ifndef HIPSHIFT_LIB_BUILDFILES_SOURCENAMES_H
#define HIPSHIFT_LIB_BUILDFILES_SOURCENAMES_H

#include "hipshift/Core/Support.h"

namespace hipshift {

std::string pathFrom(StringRef Folder, StringRef Path);

bool isCudaName(StringRef Path);
/// A file that a compiler is given, as opposed to a header.
bool isSourceName(StringRef Path);

/// CMake's and Make's, and what an unknown variable expands to.
inline constexpr StringRef Wildcards = "*%";

} // namespace hipshift

#endif

// A mirror holds each file under its whole path. cmake/Hipshift/Mirror.cmake has the same rule.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_MIRRORPATHS_H
#define HIPSHIFT_LIB_PROJECT_BUILD_MIRRORPATHS_H

#include "hipshift/Core/Support.h"

namespace hipshift {

/// Where the mirror \p Folder keeps the resolved \p Path.
std::string mirrored(StringRef Path, StringRef Folder);

/// What a path in any mirror stands for; any other path stands for itself.
std::string originalOf(StringRef Path);

} // namespace hipshift

#endif

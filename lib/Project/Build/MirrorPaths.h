// A mirror holds each file under its whole path. cmake/Hipshift/Step.cmake has the same rule.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_MIRRORPATHS_H
#define HIPSHIFT_LIB_PROJECT_BUILD_MIRRORPATHS_H

#include "hipshift/Core/Support.h"

namespace hipshift {

/// Where the mirror \p Folder keeps \p Path, which is absolute and has no `..`.
std::string mirrored(StringRef Path, StringRef Folder);

/// What a path in any mirror stands for; any other path stands for itself.
std::string unmirrored(StringRef Path);
/// Likewise, but resolved if it was in a mirror.
std::string originalOf(StringRef Path);

/// These two follow no symbolic link.
std::string absolutePath(StringRef Path);
std::string withoutDots(StringRef Path);

} // namespace hipshift

#endif

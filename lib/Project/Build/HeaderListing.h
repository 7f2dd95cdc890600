// The headers that an include folder offers to a library's dependents.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_HEADERLISTING_H
#define HIPSHIFT_LIB_PROJECT_BUILD_HEADERLISTING_H

#include "hipshift/Core/Support.h"

#include <vector>

namespace hipshift {

struct HeaderListing {
  /// Sorted, and spelled as a compiler would reach them: through symbolic links.
  std::vector<std::string> Headers, SettingsFiles, Folders;
};

/// Lists \p Folder, which may be missing, and those under it, but for build trees and repositories.
/// \p Suffixes adds to the usual ones of headers.
HeaderListing listHeaders(StringRef Folder, ArrayRef<std::string> Suffixes);

} // namespace hipshift

#endif

// Whether git could bring a file back.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_GITINDEX_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_GITINDEX_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

class GitIndex {
public:
  /// Whether the index of the file's repository has exactly \p Bytes for it. False without git.
  bool canRestore(StringRef Path, StringRef Bytes);

private:
  /// Object names by relative path, for each repository asked so far.
  llvm::StringMap<llvm::StringMap<std::string>> Repositories;
};

} // namespace hipshift

#endif

// What is asked of git. It is optional: each function says what it does without.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_GIT_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_GIT_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

struct GitResult {
  int Status = 0;
  std::string Output;
};

/// Nothing if there is no git, or it could not be run.
std::optional<GitResult> runGit(ArrayRef<StringRef> Arguments);

/// The newest version of the file at \p Path, in the index or in a recent commit, that \p IsWanted.
/// Nothing without git.
std::optional<std::string> findInHistory(StringRef Path,
                                         llvm::function_ref<bool(StringRef)> IsWanted);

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

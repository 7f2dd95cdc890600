// Path patterns, read much as .gitignore reads them.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_GLOBS_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_GLOBS_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/GlobPattern.h"

#include <deque>

namespace hipshift {

/// A pattern with no slash in it matches a name at any depth, and any other matches from the base.
/// What matches a folder matches all that is in it. `*` also matches a slash.
class Globs {
public:
  Globs() = default;
  Globs(const Globs &) = delete;
  Globs &operator=(const Globs &) = delete;

  Error add(StringRef Pattern);
  /// False for a path that is not under \p Base.
  bool match(StringRef Path, StringRef Base) const;

private:
  Error addOne(StringRef Pattern, std::vector<llvm::GlobPattern> &To);

  std::deque<std::string> Texts; ///< a GlobPattern points into its text
  std::vector<llvm::GlobPattern> Names, Paths;
};

} // namespace hipshift

#endif

// Path patterns, read much as .gitignore reads them.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_GLOBS_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_GLOBS_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/GlobPattern.h"

#include <atomic>
#include <deque>

namespace hipshift {

/// A pattern with no slash in it matches a name at any depth, and any other matches from the base.
/// What matches a folder matches all that is in it. `*` also matches a slash.
class Globs {
public:
  Globs() = default;
  Globs(const Globs &) = delete;
  Globs &operator=(const Globs &) = delete;

  Error add(StringRef Text);
  bool empty() const { return Patterns.empty(); }
  /// False for a path that is not under \p Base. Thread-safe.
  bool match(StringRef Path, StringRef Base) const;
  /// The patterns, as they were given, that have matched no path so far.
  std::vector<StringRef> unmatched() const;

private:
  struct Pattern {
    std::string Given;
    std::deque<std::string> Texts; ///< a GlobPattern points into its text
    std::vector<llvm::GlobPattern> Forms;
    bool IsName = false;
    mutable std::atomic<bool> HasMatched = false;
  };

  std::deque<Pattern> Patterns;
};

} // namespace hipshift

#endif

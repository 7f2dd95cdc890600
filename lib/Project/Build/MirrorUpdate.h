// Brings a mirror up to date with one step's copies.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_MIRRORUPDATE_H
#define HIPSHIFT_LIB_PROJECT_BUILD_MIRRORUPDATE_H

#include "Build/StepRecord.h"

namespace hipshift {

struct MirrorUpdate {
  std::string Mirror, Stamp;
  std::map<std::string, std::string> Texts; ///< by their paths in the mirror
  /// Whether the compiler searches the mirror for the includes of sources that are not ported.
  bool IsIncludeFolder = false;
  /// The copies that the build tool knows as outputs, if it needs to know them.
  std::optional<std::set<std::string>> Declared;

  /// Writes the copies that differ, and removes those that the step no longer has. The caller holds
  /// the mirror's lock. \p Old is the step's last record, and \p New gets the list of the copies.
  Error apply(const StepRecord &Old, StepRecord &New);

private:
  std::set<std::string> obsoleteCopies(const StepRecord &Old, const StepRecord &New) const;
  std::set<std::string> changedCopies() const;
};

bool hasContent(StringRef Path, StringRef Text);

} // namespace hipshift

#endif

// Every path that a step's result depends on, whether or not anything is there.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_STEPINPUTS_H
#define HIPSHIFT_LIB_PROJECT_BUILD_STEPINPUTS_H

#include "Inputs/Discovery.h"
#include "Inputs/HeaderFinder.h"

#include <set>

namespace hipshift {

/// The paths are absolute. One that passes through a symbolic link is there both as it was spelled
/// and resolved.
struct StepInputs {
  std::set<std::string> Files, Folders;

  /// Adds all that the analysis of \p Input read or looked for. \p Finder has recorded its lookups.
  void addAnalysed(const SharedOptions &Shared, const Inputs &Input, const HeaderFinder &Finder);
  /// Of a missing file in a missing folder, only the folder is added.
  void addFile(StringRef Path);
  /// Adds where the settings for \p Folder are looked for.
  void addSettingsSearch(StringRef Folder);
  /// The files that exist, for a depfile.
  std::vector<std::string> existingFiles() const;

private:
  void addFolder(StringRef Path);
  void addSettings(const Settings &Values);
  void addPathsThroughLinks();
};

} // namespace hipshift

#endif

// Finds the files under the given paths. It follows no link but one that is given.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_DISCOVERY_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_DISCOVERY_H

#include "Inputs/InputFile.h"

namespace hipshift {

inline constexpr StringRef ManifestName = ".hipshift-manifest.json";
inline constexpr StringRef BasesName = ".hipshift-base";

/// Whether a folder is one that holds no sources, and is not walked.
bool isVersionControl(StringRef Name);

/// Whether \p Folder holds what a build wrote, and so is left out.
bool isBuildTree(StringRef Folder);

/// Fails if a path is missing or the settings are broken. What is wrong with one entry of a tree
/// goes into that entry, and the rest goes on.
Expected<Inputs> discover(const SharedOptions &Shared, const InputPolicy &Policy,
                          std::vector<std::string> &Notes);

/// Fails if there is nothing to work on, so that a mistyped path does not pass for a clean tree.
/// Files that were named and then excluded do pass.
Error checkForSources(const SharedOptions &Shared, const Inputs &Input, bool BuildFilesSuffice);

} // namespace hipshift

#endif

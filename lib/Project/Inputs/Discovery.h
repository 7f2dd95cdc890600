// Finds the files under the given paths. It follows no link but one that is given.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_DISCOVERY_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_DISCOVERY_H

#include "Inputs/Item.h"

namespace hipshift {

inline constexpr StringRef ManifestName = ".hipshift-manifest.json";

struct Inputs {
  std::unique_ptr<Setup> Settings;
  std::vector<Item> Items; ///< sorted by path
};

/// Fails if a path is missing or the settings are broken. What is wrong with one entry of a tree
/// goes into that item, and the rest goes on.
Expected<Inputs> discover(const Request &Job, std::vector<std::string> &Notes);

} // namespace hipshift

#endif

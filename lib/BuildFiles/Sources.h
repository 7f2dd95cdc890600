// Finds the sources that the words of a build file stand for.

#ifndef HIPSHIFT_LIB_BUILDFILES_SOURCES_H
#define HIPSHIFT_LIB_BUILDFILES_SOURCES_H

#include "hipshift/BuildFiles/BuildFile.h"

namespace hipshift {

struct BuildJob;

std::string pathFrom(StringRef Folder, StringRef Path);

bool isCudaName(StringRef Path);
/// A file that a compiler is given, as opposed to a header.
bool isSourceName(StringRef Path);

/// CMake's and Make's, and what an unknown variable expands to.
inline constexpr StringRef Wildcards = "*%";

struct Source {
  std::string Path;
  /// Whether it is a .cu or .hip file, or was a .cu file before its port.
  bool IsCuda = false;
};

/// The sources that \p Pattern may name. If it does not give their folder, they are those of that
/// name anywhere under \p Folder. A source is found whether or not --extension has renamed it yet.
std::vector<Source> findSources(const BuildJob &Job, StringRef Folder, StringRef Pattern,
                                size_t Limit = SIZE_MAX);

SourceNeeds needsOf(BuildTree &Tree, ArrayRef<Source> Sources);

} // namespace hipshift

#endif

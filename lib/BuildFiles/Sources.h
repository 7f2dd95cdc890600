// Finds the sources that the words of a build file stand for.

#ifndef HIPSHIFT_LIB_BUILDFILES_SOURCES_H
#define HIPSHIFT_LIB_BUILDFILES_SOURCES_H

#include "hipshift/BuildFiles/BuildFile.h"

namespace hipshift {

std::string pathFrom(StringRef Folder, StringRef Path);

bool isCudaName(StringRef Path);
/// A file that a compiler is given, as opposed to a header.
bool isSourceName(StringRef Path);

/// The sources that \p Pattern may name, in which `*` and `%` stand for any text. Where the folder
/// is not plain from it, they are those of that name anywhere under \p Folder.
std::vector<std::string> findSources(BuildTree &Tree, StringRef Folder, StringRef Pattern);

SourceNeeds needsOf(BuildTree &Tree, ArrayRef<std::string> Sources);

} // namespace hipshift

#endif

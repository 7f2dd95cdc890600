// What a copy takes from the shape of its original: the modes of folders, and where links lead.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_COPYLAYOUT_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_COPYLAYOUT_H

#include "Inputs/Discovery.h"

namespace hipshift {

/// Makes the folder \p Path, no more open to others than \p Original. If it exists, it is closed to
/// those who have no access at all to the original. Its owner can always write in it.
Error makeFolderLike(StringRef Path, StringRef Original);

/// Whether users other than the owner and the group may not enter \p Folder.
bool isPrivateFolder(StringRef Folder);

/// The target that the copy of \p Link needs, in the copy \p Tree, to lead where the original does.
std::string linkTargetInCopy(const InputFile &Link, const Setup &Settings, StringRef Tree);

} // namespace hipshift

#endif

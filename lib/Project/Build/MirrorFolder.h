// The bookkeeping of a mirror that build steps share. Its folder `steps` has two files for each
// step: a stamp, which the build tool depends on, and a StepRecord. A rescan deletes the stamps of
// the steps that are out of date, and a copy lives for as long as a record lists it.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_MIRRORFOLDER_H
#define HIPSHIFT_LIB_PROJECT_BUILD_MIRRORFOLDER_H

#include "Build/StepRecord.h"

namespace hipshift {

/// A step's stamp in \p Mirror: \p GivenStamp if it is there, and else one named after \p Output or
/// \p GivenStamp. All are resolved.
std::string stampInMirror(StringRef Mirror, StringRef GivenStamp, StringRef Output);
std::string recordBeside(StringRef Stamp);

/// Those of \p Copies, which are relative to \p Mirror, that only the step of \p Stamp lists.
std::set<std::string> unsharedCopies(StringRef Mirror, std::set<std::string> Copies,
                                     StringRef Stamp);
/// Removes a file or a folder in \p Mirror, and the folders that this leaves empty.
Error removeFromMirror(StringRef Mirror, StringRef Path);

/// The resolved paths in a file that has one a line.
Expected<std::set<std::string>> readPathList(StringRef File);

/// Each of \p Folders is a mirror, holds mirrors, or is missing. If \p StampList names a file, the
/// steps whose stamps it does not list have left the build.
Error rescanMirrors(ArrayRef<std::string> Folders, StringRef StampList);

} // namespace hipshift

#endif

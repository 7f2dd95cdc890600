// Paths, reading, and writing that never leaves half a file.

#ifndef HIPSHIFT_LIB_PROJECT_FILES_H
#define HIPSHIFT_LIB_PROJECT_FILES_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <optional>

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string joinPath(StringRef Folder, StringRef Name);
/// \p Path from \p Base, or from the working directory, with symbolic links resolved as far as it
/// exists.
std::string resolve(StringRef Path, StringRef Base = "");
/// Both must be resolved. A folder is within itself.
bool isWithin(StringRef Path, StringRef Folder);
/// With forward slashes; empty for the folder itself.
std::string relativeTo(StringRef Path, StringRef Folder);
/// For messages: from the working directory, if it is under it.
std::string displayPath(StringRef Path);
/// The nearest of \p Folder and those above it that holds \p Name, or nothing.
std::string findAbove(StringRef Folder, StringRef Name);

/// Of the link itself, for a link; file_not_found if there is nothing.
fs::file_type typeOf(StringRef Path);
Expected<std::string> readLink(StringRef Path);

/// Errors name the file as displayPath().
Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path);

/// Fails unless files can be made in \p Folder, or in the nearest folder above it that exists.
Error checkWritableFolder(StringRef Folder);

/// Writes beside \p Path and renames, making folders as needed. The file gets the mode of \p Like,
/// if there is one. A link at \p Path is replaced, never followed.
Error writeFile(StringRef Path, StringRef Bytes, StringRef Like = "");
/// Likewise, for its owner alone.
Error writePrivateFile(StringRef Path, StringRef Bytes);
Error writeLink(StringRef Path, StringRef Target);
Error removeFile(StringRef Path);

/// The name of a file that a run has in the user's folders while it works.
std::string temporaryName(StringRef Kind);
bool isTemporaryName(StringRef FileName);
/// Removes what writes that were killed left in \p Folder. One that is under way starts again.
void removeUnfinishedWrites(StringRef Folder);

/// Held by one process at a time, and by none that has died. It marks the folder as a cache, so
/// that no port takes it for source, and clears away the writes of a holder that was killed.
class FolderLock {
public:
  static Expected<std::unique_ptr<FolderLock>> take(StringRef Folder);
  FolderLock(const FolderLock &) = delete;
  FolderLock &operator=(const FolderLock &) = delete;
  ~FolderLock();

private:
  explicit FolderLock(int Descriptor) : Descriptor(Descriptor) {}
  int Descriptor;
};

/// An empty file in the system's temporary folder, removed with this object or on a signal.
class ScratchFile {
public:
  static Expected<std::unique_ptr<ScratchFile>> create();
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;
  ~ScratchFile();

  StringRef path() const { return File.TmpName; }

private:
  explicit ScratchFile(fs::TempFile File) : File(std::move(File)) {}
  fs::TempFile File;
};

} // namespace hipshift

#endif

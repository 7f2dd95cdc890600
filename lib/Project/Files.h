// Links, locks, and writing that never leaves half a file.

#ifndef HIPSHIFT_LIB_PROJECT_FILES_H
#define HIPSHIFT_LIB_PROJECT_FILES_H

#include "hipshift/Core/Paths.h"

#include <optional>

namespace hipshift {

/// The nearest of \p Folder and those above it that holds \p Name, or nothing.
std::string findAbove(StringRef Folder, StringRef Name);

/// Of the link itself, for a link; file_not_found if there is nothing.
fs::file_type typeOf(StringRef Path);
Expected<std::string> readLink(StringRef Path);

Error checkReadable(StringRef Path);
/// Reads a file of any size in constant memory.
Error readInChunks(StringRef Path, llvm::function_ref<void(StringRef)> Use);

/// Fails unless files can be made in \p Folder, or in the nearest folder above it that exists.
Error checkWritableFolder(StringRef Folder);

/// Writes beside \p Path and renames, making folders as needed. The file gets the mode of \p Like,
/// if there is one. A link at \p Path is replaced, never followed.
Error writeFile(StringRef Path, StringRef Bytes, StringRef Like = "");
/// Likewise, with the bytes that \p Produce writes. It may be called more than once, and if it
/// fails
/// \p Path stays as it was.
Error writeFile(StringRef Path, llvm::function_ref<Error(llvm::raw_ostream &)> Produce,
                StringRef Like);
/// Likewise, and the bytes are on the disk before they replace the old ones.
Error writeFileDurably(StringRef Path, StringRef Bytes, StringRef Like);
/// Likewise, for its owner alone.
Error writePrivateFile(StringRef Path, StringRef Bytes);
Error writeLink(StringRef Path, StringRef Target);
Error removeFile(StringRef Path);
/// Waits until a file's bytes, or a folder's entries, would survive a loss of power.
Error flushToDisk(StringRef Path);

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

} // namespace hipshift

#endif

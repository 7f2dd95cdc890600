// Paths, reading a file, and temporary files.

#ifndef HIPSHIFT_CORE_PATHS_H
#define HIPSHIFT_CORE_PATHS_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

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

/// Errors name the file as displayPath().
Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path);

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

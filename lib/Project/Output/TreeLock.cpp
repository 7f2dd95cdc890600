#include "Output/TreeLock.h"

#include "Files.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

namespace hipshift {

TreeLock::TreeLock(StringRef Folder) : Path(joinPath(Folder, temporaryName("lock"))) {
  // Bounded, as some file systems give one file a new identity each time.
  for (int Tries = 1000; Tries > 0; --Tries) {
    int Opened = -1;
    if (typeOf(Path) == fs::file_type::symlink_file ||
        fs::openFileForWrite(Path, Opened, fs::CD_OpenAlways))
      return;
    // The holder removes the file, so what was waited for may no longer be the lock.
    fs::file_status Held, Named;
    if (fs::lockFile(Opened) || fs::status(Opened, Held) ||
        (!fs::status(Path, Named) && fs::equivalent(Held, Named))) {
      Descriptor = Opened;
      llvm::sys::RemoveFileOnSignal(Path);
      return;
    }
    std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Opened);
  }
}

TreeLock::~TreeLock() {
  if (Descriptor < 0)
    return;
  llvm::sys::DontRemoveFileOnSignal(Path);
  consumeError(removeFile(Path));
  std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
}

} // namespace hipshift

#include "hipshift/Project/OutputFile.h"

#include "Files.h"

namespace hipshift {
namespace {

/// Whether \p Path names an open descriptor, which may be a regular file that others write too.
bool isDescriptor(StringRef Path) {
  return llvm::is_contained({"-", "/dev/stdout", "/dev/stderr"}, Path) ||
         Path.starts_with("/dev/fd/") || Path.starts_with("/proc/self/fd/");
}

} // namespace

char OverwriteError::ID;

Error OutputFile::write(StringRef Text) const {
  if (!isDescriptor(Path) && (!fs::exists(Path) || fs::is_regular_file(Path)))
    return writeFile(resolve(Path), Text, Path);
  std::error_code Code;
  llvm::raw_fd_ostream Out(Path, Code, fs::OF_Append);
  if (!Code) {
    (Out << Text).flush();
    Code = Out.error();
    Out.clear_error();
  }
  return Code ? failure("{}: cannot write: {}", Path, Code.message()) : Error::success();
}

} // namespace hipshift

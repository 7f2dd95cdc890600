#include "hipshift/Project/Outcome.h"

#include "Files.h"

namespace hipshift {

Error writeReport(StringRef Path, StringRef Text) {
  if (Path != "-" && (!fs::exists(Path) || fs::is_regular_file(Path)) && !Path.starts_with("/dev/"))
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

#include "SourceNames.h"

#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace path = llvm::sys::path;

std::string pathFrom(StringRef Folder, StringRef Path) {
  llvm::SmallString<256> Result(path::is_absolute(Path) ? "" : Folder);
  path::append(Result, Path);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

bool isCudaName(StringRef Path) { return Path.ends_with_insensitive(".cu"); }

bool isSourceName(StringRef Path) {
  return isOneOf(StringRef(Path.rsplit('.').second.lower()), "cu hip c cc cpp cxx c++");
}

} // namespace hipshift

#include "Preprocessor/ReachedFile.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

const Mapping *ReachedFile::toolkitHeader(const Include &I) const {
  return I.Row && (!findsProjectFile(I) || !Source->tables().origin(*I.Row).empty()) ? I.Row
                                                                                     : nullptr;
}

StringRef ReachedFile::portedHeader(const Include &I) const {
  const Mapping *Row = toolkitHeader(I);
  const bool Stays = !Row || Row->Hip.empty() || Source->isSwitchedOff(I.Name->Offset);
  return Stays ? I.path() : Row->Hip;
}

const Include *ReachedFile::entry() const {
  const ReachedFile *File = this;
  while (File->Includer && File->Includer->Includer)
    File = File->Includer;
  return File->Via;
}

bool isSystemHeader(const Include &I) { return isSystemHeader(I.Name->Text); }

bool isSystemHeader(StringRef Spelling) {
  constexpr StringRef Stems[] = {
      "assert", "complex", "ctype",    "dirent",  "dlfcn",  "errno",   "fcntl",  "fenv",
      "float",  "getopt",  "inttypes", "limits",  "locale", "malloc",  "math",   "memory",
      "mpi",    "omp",     "pthread",  "signal",  "stdarg", "stdbool", "stddef", "stdint",
      "stdio",  "stdlib",  "string",   "strings", "time",   "unistd",  "wchar",  "windows"};
  StringRef Path = Spelling.drop_front().drop_back();
  if (Path.consume_back(".h"))
    return Path.starts_with("sys/") || llvm::is_contained(Stems, Path);
  return Spelling.starts_with("<") && Path.find_first_of("./") == StringRef::npos;
}

} // namespace hipshift

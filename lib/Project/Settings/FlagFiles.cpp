#include "Settings/FlagFiles.h"

#include "Build/MirrorPaths.h"

#include "hipshift/Core/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

Expected<CompileFlags> readFlagFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Words;
  for (const std::string &Path : Paths) {
    Expected<std::unique_ptr<llvm::MemoryBuffer>> File = readFile(Path);
    if (!File)
      return File.takeError();
    llvm::SmallVector<StringRef> Lines;
    llvm::SplitString((*File)->getBuffer(), Lines, "\r\n");
    for (StringRef Line : Lines)
      llvm::append_range(Words, Line.consume_front("SHELL:") ? splitCommand(Line)
                                                             : std::vector{Line.str()});
  }
  CompileFlags Flags = parseCompileCommand(Words, "");
  Flags.IsComplete = false;
  for (std::string &Path : llvm::concat<std::string>(Flags.Include, Flags.ForcedIncludes))
    Path = originalOf(Path);
  llvm::sort(Flags.SystemInclude);
  std::erase_if(Flags.Include, [&](const std::string &Dir) {
    return std::ranges::binary_search(Flags.SystemInclude, Dir);
  });
  Flags.SystemInclude.clear();
  return Flags;
}

} // namespace hipshift

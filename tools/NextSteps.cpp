#include "NextSteps.h"

#include "hipshift/Core/Paths.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift {
namespace {

std::string shellWord(StringRef Word) {
  if (llvm::all_of(Word,
                   [](char C) { return llvm::isAlnum(C) || StringRef("+,-./=_").contains(C); }))
    return Word.str();
  return fmt::format("'{}'", llvm::join(llvm::to_vector(llvm::split(Word, '\'')), "'\\''"));
}

} // namespace

std::string shellCommand(ArrayRef<std::string> Arguments) {
  return "hipshift " + llvm::join(llvm::map_to_vector(Arguments, shellWord), " ");
}

std::string whatNoErrorsCovers(bool IsCompiled) {
  return IsCompiled ? "the sources were compiled with ROCm; nothing was linked or run"
                    : "this covers the known differences between CUDA and HIP; 'hipshift check "
                      "--compile' also compiles the port";
}

std::string howToPort(ArrayRef<std::string> Paths) {
  return fmt::format("next, port it with the same options: hipshift port {} -o DIR",
                     llvm::join(llvm::map_to_vector(Paths, shellWord), " "));
}

std::string howToBuild(StringRef Folder) {
  for (const std::string &Top : {Folder.str(), joinPath(Folder, "src")}) {
    if (const auto Script = llvm::MemoryBuffer::getFile(joinPath(Top, "setup.py"));
        Script && (*Script)->getBuffer().contains("cpp_extension"))
      return "next, build it: pip install --no-build-isolation " + shellWord(joinPath(Top, "."));
    if (fs::exists(joinPath(Top, "CMakeLists.txt")))
      return fmt::format("next, build it: cmake -S {0} -B {1} && cmake --build {1}", shellWord(Top),
                         shellWord(joinPath(Top, "build")));
    for (const StringRef Name : {"GNUmakefile", "makefile", "Makefile"})
      if (fs::exists(joinPath(Top, Name)))
        return "next, build it: make -C " + shellWord(Top);
  }
  return "";
}

} // namespace hipshift

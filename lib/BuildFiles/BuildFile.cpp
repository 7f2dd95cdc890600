#include "hipshift/BuildFiles/BuildFile.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

bool isNameCharacter(char C) { return llvm::isAlnum(C) || StringRef("_-+./").contains(C); }

/// The first word by which a build asks for NVIDIA's tools.
StringRef cudaWord(StringRef Line) {
  for (StringRef Rest = Line; !(Rest = Rest.drop_until(llvm::isAlpha)).empty();) {
    const StringRef Word = Rest.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
    if (Word == "nvcc" || Word == "CUDA" || Word == "CUDAToolkit" || Word == "lcudart")
      return Word;
    Rest = Rest.drop_front(Word.size());
  }
  return {};
}

} // namespace

bool isBuildFile(StringRef FileName) {
  const std::string Lower = FileName.lower();
  const auto [Stem, Suffix] = StringRef(Lower).rsplit('.');
  return Lower == "cmakelists.txt" || Lower == "make.inc" || Stem == "gnumakefile" ||
         Stem == "makefile" || Suffix == "cmake" || Suffix == "mk";
}

Changes portBuildFile(StringRef Text, StringRef Extension,
                      llvm::function_ref<bool(StringRef)> KeepsName) {
  Changes Result;
  for (size_t Start = textStart(Text); Start < Text.size(); Start = nextLine(Text, Start)) {
    const StringRef Line = Text.slice(Start, lineEnd(Text, Start)).split('#').first;
    if (const StringRef Word = cudaWord(Line); !Word.empty() && Result.Findings.empty())
      Result.Findings.push_back(
          {"build-file", Severity::Warning, static_cast<size_t>(Word.data() - Text.data()),
           Word.size(),
           "this build still uses CUDA; compile the ported sources with hipcc, or as CMake's "
           "language HIP"});

    for (size_t At = 0;
         !Extension.empty() && (At = Line.find_insensitive(".cu", At)) != StringRef::npos;
         At += 3) {
      const StringRef After = Line.substr(At + 3).take_while(isNameCharacter);
      size_t Begin = At;
      while (Begin > 0 && isNameCharacter(Line[Begin - 1]))
        --Begin;
      // `.cu.o:` is a suffix rule, while `kernel.cu.in` is another file.
      if ((After.empty() || (After == ".o" && Begin == At)) &&
          !KeepsName(Line.slice(Begin, At + 3)))
        Result.Edits.push_back({Start + At + 1, 2, Extension.str()});
    }
  }
  return Result;
}

} // namespace hipshift

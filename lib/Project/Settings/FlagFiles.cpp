#include "Settings/FlagFiles.h"

#include "Build/MirrorPaths.h"

#include "hipshift/Core/Paths.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace hipshift {
namespace {

Expected<std::string> readText(StringRef Path) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> File = readFile(Path);
  if (!File)
    return File.takeError();
  const StringRef Bytes = (*File)->getBuffer();
  const ArrayRef<char> All(Bytes.data(), Bytes.size());
  std::string Text;
  if (!llvm::hasUTF16ByteOrderMark(All) || !llvm::convertUTF16ToUTF8String(All, Text))
    Text = Bytes.drop_front(textStart(Bytes));
  if (StringRef(Text).contains('\0'))
    return failure("{}: the file is not text; save it as UTF-8", displayPath(Path));
  return Text;
}

/// Whether the next word may be this option's value.
bool mayTakeValue(StringRef Word) {
  const bool IsJoined =
      Word.contains('=') || (Word.size() > 2 && StringRef("IDU").contains(Word[1]));
  return Word.starts_with("-") && !IsJoined && Word.find_first_of("/\\") == StringRef::npos;
}

std::vector<std::string> wordsOf(StringRef Line) {
  const bool IsCommand = Line.consume_front("SHELL:");
  const std::vector<std::string> Words = splitCommand(Line);
  const auto Comment = llvm::find(Words, "#");
  const bool IsFolder = Line.starts_with("-I") && fs::is_directory(Line.drop_front(2));
  // `-I include`, `-DA -DB`, `-DA # why` and `-I"my folder"`, but not `-DTYPE=long long`.
  const bool HasSeveral =
      Line.starts_with("-") && !IsFolder && !Words.empty() &&
      (Line.starts_with("-I\"") || (Words.size() > 1 && mayTakeValue(Words.front())) ||
       Comment != Words.end() || llvm::any_of(llvm::drop_begin(Words), [](StringRef Word) {
         return Word.size() > 1 && Word.starts_with("-") && !llvm::isDigit(Word[1]);
       }));
  if (!IsCommand && !HasSeveral)
    return {Line.str()};
  return {Words.begin(), Comment};
}

Expected<std::vector<std::string>> readWords(StringRef Path, std::vector<std::string> &Problems) {
  std::string Text;
  if (Error Bad = readText(Path).moveInto(Text))
    return Bad;
  std::vector<std::string> Words;
  size_t Number = 1;
  for (size_t Start = 0; Start < Text.size(); Start = nextLine(Text, Start), ++Number) {
    const StringRef Line = StringRef(Text).slice(Start, lineEnd(Text, Start)).trim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    for (std::string &Word : wordsOf(Line)) {
      const bool IsValue = Words.empty() ? path::stem(Word) == "nvcc" : mayTakeValue(Words.back());
      if (!IsValue && !Word.empty() && !StringRef("-@").contains(Word.front()))
        Problems.push_back(fmt::format("{}:{}: '{}' is not a compiler option, and is ignored",
                                       displayPath(Path), Number, Word));
      Words.push_back(std::move(Word));
    }
  }
  return Words;
}

} // namespace

Expected<CompileFlags> readFlagFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Words, Problems;
  for (const std::string &Path : Paths) {
    Expected<std::vector<std::string>> Own = readWords(Path, Problems);
    if (!Own)
      return Own.takeError();
    llvm::append_range(Words, *Own);
  }
  CompileFlags Flags = parseCompileCommand(Words, "");
  llvm::append_range(Flags.Problems, Problems);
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

#include "Output/MergeBases.h"

#include "Inputs/Discovery.h"
#include "Output/Git.h"
#include "Output/Merge.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

MergeBases::MergeBases(StringRef Tree)
    : Folder(joinPath(Tree, BasesName)),
      IsUsable(llvm::is_contained({fs::file_type::directory_file, fs::file_type::file_not_found},
                                  typeOf(Folder))) {
  std::error_code Code;
  if (IsUsable)
    for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End;
         !Code && It != End; It.increment(Code))
      if (const StringRef Name = path::filename(It->path());
          isTemporaryName(Name) || (Name.size() == 64 && llvm::all_of(Name, llvm::isHexDigit)))
        Stored.insert(Name.str());
}

Error MergeBases::store(const std::string &Hash, StringRef Text, bool IsPrivate) const {
  if (has(Hash) || !isText(Text))
    return Error::success();
  if (!IsUsable)
    return failure("{}: this must be a folder, but is a file or a link", displayPath(Folder));
  const std::string Path = joinPath(Folder, Hash);
  return IsPrivate ? writePrivateFile(Path, Text) : writeFile(Path, Text);
}

std::optional<std::string> MergeBases::find(const std::string &Hash, StringRef Path) const {
  const auto IsIt = [&](StringRef Text) { return hashOfBytes(Text) == Hash; };
  if (has(Hash) && typeOf(joinPath(Folder, Hash)) == fs::file_type::regular_file)
    if (const auto Bytes = llvm::expectedToOptional(readFile(joinPath(Folder, Hash)));
        Bytes && IsIt((*Bytes)->getBuffer()))
      return (*Bytes)->getBuffer().str();
  return findInHistory(Path, IsIt);
}

void MergeBases::prune(const Manifest &Recorded) const {
  std::set<std::string> Unused = Stored;
  for (const std::string &Hash : llvm::make_second_range(Recorded))
    Unused.erase(Hash);
  for (const std::string &Name : Unused)
    llvm::consumeError(removeFile(joinPath(Folder, Name)));
}

} // namespace hipshift

#include "Sources.h"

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

std::vector<std::string> findSources(BuildTree &Tree, StringRef Folder, StringRef Pattern) {
  if (!isSourceName(Pattern) && !Pattern.ends_with("*"))
    return {};
  constexpr StringRef Wildcards = "*%";
  const size_t FirstWild = Pattern.find_first_of(Wildcards);
  if (FirstWild == StringRef::npos && Tree.has(pathFrom(Folder, Pattern)))
    return {pathFrom(Folder, Pattern)};

  const StringRef Fixed = Pattern.take_front(FirstWild);
  const StringRef FixedFolder = Fixed.drop_back(baseName(Fixed).size());
  ArrayRef<std::string> Files;
  if (FirstWild != StringRef::npos && FixedFolder.size() > 1)
    Files = Tree.filesUnder(pathFrom(Folder, FixedFolder));
  if (Files.empty())
    Files = Tree.filesUnder(Folder);

  const StringRef Name = baseName(Pattern);
  const StringRef Head = Name.take_front(Name.find_first_of(Wildcards));
  const StringRef Tail = Name.substr(Name.find_last_of(Wildcards) + 1);
  std::vector<std::string> Found;
  for (const std::string &File : Files)
    if (const StringRef Own = baseName(File);
        Head == Name ? Own == Name
                     : Own.starts_with(Head) && Own.ends_with(Tail) && isSourceName(Own))
      Found.push_back(File);
  return Found;
}

SourceNeeds needsOf(BuildTree &Tree, ArrayRef<std::string> Sources) {
  SourceNeeds All;
  for (const std::string &Source : Sources)
    All.add(Tree.needs(Source));
  return All;
}

} // namespace hipshift

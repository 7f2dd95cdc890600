#include "Make/IncludeIndex.h"

#include "Make/MakeSyntax.h"
#include "SourceNames.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {

IncludeIndex::IncludeIndex(ArrayRef<BuildText> Makefiles) {
  for (const BuildText &File : Makefiles) {
    if (!File.Text.contains("include"))
      continue;
    const std::string Folder = pathFrom(File.Path, "..");
    for (const Statement &Each : parse(File.Text).Statements) {
      if (Each.What != Statement::Kind::Include)
        continue;
      for (const StringRef Word : words(Each.Value))
        if (auto &Known =
                Includers[Word.contains('$') ? baseName(Word).str() : pathFrom(Folder, Word)];
            Known.empty() || Known.back() != &File)
          Known.push_back(&File);
    }
  }
}

std::vector<const BuildText *> IncludeIndex::includersOf(StringRef Path, size_t Limit) const {
  std::vector<const BuildText *> Found;
  for (const StringRef Key : {Path, baseName(Path)})
    if (const auto Known = Includers.find(Key); Known != Includers.end())
      llvm::append_range(Found, ArrayRef(Known->second).take_front(Limit));
  std::ranges::sort(Found, {}, &BuildText::Path);
  Found.resize(std::min(Found.size(), Limit));
  return Found;
}

} // namespace hipshift::make

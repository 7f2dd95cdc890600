#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace hipshift {
namespace {

constexpr UnportedLibrary Libraries[] = {
#include "Unported.inc"
};

bool matches(StringRef Pattern, StringRef Text) {
  if (Pattern.consume_back("*"))
    return Text.starts_with(Pattern);
  if (Pattern.consume_back("^"))
    return Text.consume_front(Pattern) && !Text.empty() && llvm::isUpper(Text[0]);
  return Text == Pattern;
}

/// Patterns by their first three characters: every identifier of a file is looked up.
class Index {
public:
  explicit Index(StringRef UnportedLibrary::*Column) {
    for (const UnportedLibrary &Library : Libraries)
      for (const StringRef Pattern : llvm::split(Library.*Column, ' '))
        ByStart[Pattern.take_front(3)].emplace_back(Pattern, &Library);
  }

  const UnportedLibrary *find(StringRef Text) const {
    if (const auto Bucket = ByStart.find(Text.take_front(3)); Bucket != ByStart.end())
      for (const auto &[Pattern, Library] : Bucket->second)
        if (!Text.empty() && matches(Pattern, Text))
          return Library;
    return nullptr;
  }

private:
  llvm::StringMap<std::vector<std::pair<StringRef, const UnportedLibrary *>>> ByStart;
};

} // namespace

const UnportedLibrary *unportedLibraryOfHeader(StringRef Path) {
  static const Index Headers(&UnportedLibrary::Headers);
  return Headers.find(Path);
}

const UnportedLibrary *unportedLibraryOfName(StringRef Identifier) {
  static const Index Identifiers(&UnportedLibrary::Identifiers);
  return Identifiers.find(Identifier);
}

} // namespace hipshift

#include "SourceIndex.h"

#include "SourceNames.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

bool isLessFromEnd(std::string_view Left, std::string_view Right) {
  return std::lexicographical_compare(Left.rbegin(), Left.rend(), Right.rbegin(), Right.rend());
}

} // namespace

SourceIndex::SourceIndex(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    if (isSourceName(Path))
      ByPrefix.push_back({baseName(Path), Path});
  BySuffix = ByPrefix;
  std::ranges::sort(ByPrefix, {}, &Entry::Name);
  std::ranges::sort(BySuffix, isLessFromEnd, &Entry::Name);
}

void SourceIndex::forEachMatch(StringRef Pattern,
                               llvm::function_ref<bool(StringRef Path)> Visit) const {
  const StringRef Prefix = Pattern.take_front(Pattern.find_first_of(Wildcards));
  const StringRef Suffix = Pattern.substr(Pattern.find_last_of(Wildcards) + 1);
  const bool IsLiteral = Prefix == Pattern;
  const bool UsesPrefix = !Prefix.empty();
  for (auto It = UsesPrefix
                     ? std::ranges::lower_bound(ByPrefix, Prefix, {}, &Entry::Name)
                     : std::ranges::lower_bound(BySuffix, Suffix, isLessFromEnd, &Entry::Name);
       It != (UsesPrefix ? ByPrefix : BySuffix).end(); ++It) {
    const bool HasPrefix = IsLiteral ? It->Name == Pattern : It->Name.starts_with(Prefix);
    const bool HasSuffix = It->Name.ends_with(Suffix);
    if (!(UsesPrefix ? HasPrefix : HasSuffix) || (HasSuffix && !Visit(It->Path)))
      return;
  }
}

} // namespace hipshift

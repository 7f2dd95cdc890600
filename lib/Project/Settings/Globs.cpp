#include "Settings/Globs.h"

#include "Files.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

Error Globs::addOne(StringRef Pattern, std::vector<llvm::GlobPattern> &To) {
  Expected<llvm::GlobPattern> Glob =
      llvm::GlobPattern::create(Texts.emplace_back(Pattern), /*MaxSubPatterns=*/256);
  if (!Glob)
    return failure("bad pattern '{}': {}", Pattern, toString(Glob.takeError()));
  To.push_back(std::move(*Glob));
  return Error::success();
}

Error Globs::add(StringRef Pattern) {
  Pattern = Pattern.rtrim('/');
  if (!Pattern.contains('/'))
    return addOne(Pattern, Names);
  Pattern.consume_front("./");
  // `**/` also stands for no folder at all.
  if (const auto [Before, After] = Pattern.split("**/"); !After.empty())
    if (Error Bad = addOne((Before + After).str(), Paths))
      return Bad;
  return addOne(Pattern, Paths);
}

bool Globs::match(StringRef Path, StringRef Base) const {
  if (Texts.empty())
    return false;
  const auto Any = [](ArrayRef<llvm::GlobPattern> Patterns, StringRef Text) {
    return llvm::any_of(Patterns, [&](const llvm::GlobPattern &P) { return P.match(Text); });
  };
  for (; Path != Base && isWithin(Path, Base); Path = path::parent_path(Path)) {
    const std::string Relative = relativeTo(Path, Base);
    if (Any(Names, path::filename(Path)) || Any(Paths, Relative) || Any(Paths, "/" + Relative) ||
        llvm::is_contained(Texts, Path))
      return true;
  }
  return false;
}

} // namespace hipshift

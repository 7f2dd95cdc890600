#include "Build/MirrorUpdate.h"

#include "Build/MirrorFolder.h"
#include "Build/MirrorPaths.h"
#include "Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

/// A declared output that every copy includes. It is touched when an undeclared copy changes.
constexpr StringRef ChangeMarker = "changed.h";

} // namespace

bool hasContent(StringRef Path, StringRef Text) {
  const auto Bytes = llvm::expectedToOptional(readFile(Path));
  return Bytes && (*Bytes)->getBuffer() == Text;
}

Error MirrorUpdate::apply(const StepRecord &Old, StepRecord &New) {
  const std::string Marker = joinPath(Mirror, ChangeMarker);
  std::string Hashes;
  for (auto &[Path, Text] : Texts) {
    if (Declared)
      Text += fmt::format("\n#include \"{}\"\n", relativeTo(Marker, path::parent_path(Path)));
    const std::string &Copy = *New.Copies.insert(relativeTo(Path, Mirror)).first;
    Hashes += fmt::format("{} {:x}\n", Copy, llvm::xxh3_64bits(Text));
  }
  if (Declared)
    New.Copies.insert(ChangeMarker.str());
  New.CopiesDigest = llvm::utohexstr(llvm::xxh3_64bits(Hashes));

  const std::set<std::string> Obsolete = obsoleteCopies(Old, New), Changed = changedCopies();
  const auto GoesUnnoticed = [&](const std::string &Path) {
    return !Declared->contains(Path) && fs::exists(Path);
  };
  // First, so that it is not lost if this run is killed.
  if (Declared && (!fs::exists(Marker) || llvm::any_of(Obsolete, GoesUnnoticed) ||
                   llvm::any_of(Changed, GoesUnnoticed)))
    if (Error Bad = writeFile(Marker, ""))
      return Bad;
  for (const std::string &Path : Obsolete)
    if (Error Bad = removeFromMirror(Mirror, Path))
      return Bad;
  for (const std::string &Path : Changed)
    if (Error Bad = writeFile(Path, Texts.at(Path)))
      return Bad;
  return Error::success();
}

std::set<std::string> MirrorUpdate::obsoleteCopies(const StepRecord &Old,
                                                   const StepRecord &New) const {
  std::set<std::string> Dropped, Paths;
  std::ranges::set_difference(Old.Copies, New.Copies, std::inserter(Dropped, Dropped.end()));
  for (const std::string &Copy : unsharedCopies(Mirror, std::move(Dropped), Stamp))
    Paths.insert(joinPath(Mirror, Copy));
  // The compiler must not find in the mirror what the step did not find in the tree, even while a
  // step that has yet to run still lists it.
  for (const auto &[Question, Answer] : New.Observations)
    if (const std::string Original = withoutDots(Question.Path); Answer.empty())
      if (std::string Copy = mirrored(Original, Mirror); fs::exists(Copy) && !fs::exists(Original))
        Paths.insert(std::move(Copy));
  return Paths;
}

std::set<std::string> MirrorUpdate::changedCopies() const {
  std::set<std::string> Paths;
  std::set<StringRef> NewNames;
  for (const auto &[Path, Text] : Texts) {
    if (!hasContent(Path, Text))
      Paths.insert(Path);
    if (IsIncludeFolder && !fs::exists(Path))
      NewNames.insert(path::filename(Path));
  }
  // A new header may shadow one of the same name, whose includers must then be compiled again.
  for (const std::string &Path : llvm::make_first_range(Texts))
    if (NewNames.contains(path::filename(Path)))
      Paths.insert(Path);
  return Paths;
}

} // namespace hipshift

#include "Output/CopyLayout.h"

namespace hipshift {
namespace {

fs::perms modeOf(StringRef Path) {
  const llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
  return Mode ? *Mode : fs::all_all;
}

} // namespace

Error makeFolderLike(StringRef Path, StringRef Original) {
  const fs::perms Wanted = (modeOf(Original) & fs::all_all) | fs::owner_all;
  std::error_code Code = fs::create_directory(Path, /*IgnoreExisting=*/false, Wanted);
  if (Code == std::errc::file_exists) {
    const fs::perms Old = modeOf(Path);
    fs::perms New = Old;
    for (const fs::perms Class : {fs::group_all, fs::others_all})
      if (!(Wanted & Class))
        New &= ~Class;
    Code = New == Old ? std::error_code() : fs::setPermissions(Path, New);
  }
  return Code ? failure("{}: cannot make the folder: {}", displayPath(Path), Code.message())
              : Error::success();
}

bool isPrivateFolder(StringRef Folder) { return !(modeOf(Folder) & fs::others_exe); }

std::string linkTargetInCopy(const InputFile &Link, const Setup &Settings, StringRef Tree) {
  const std::string &Target = Link.LinkTarget;
  if (Target.empty() || path::is_absolute(Target))
    return Target;
  const StringRef Root = Settings.root(), Folder = path::parent_path(Link.Path);
  const std::string Copy = joinPath(Tree, relativeTo(Folder, Root));
  // Only the first step: a link that this one leads to has a target of its own.
  const StringRef Trimmed = StringRef(Target).rtrim('/');
  const std::string Next =
      llvm::is_contained({".", ".."}, path::filename(Trimmed))
          ? resolve(Target, Folder)
          : joinPath(resolve(path::parent_path(Trimmed), Folder), path::filename(Trimmed));

  llvm::SmallString<256> InCopy(joinPath(Copy, Target));
  path::remove_dots(InCopy, /*remove_dot_dot=*/true);
  if (Settings.covers(Next))
    return isWithin(InCopy, Tree) ? Target : Next == Folder ? "." : relativeTo(Next, Folder);
  // Another run may have ported what it leads to, into the same place from here.
  const bool IsPortedThere = fs::exists(InCopy) && !findAbove(InCopy, ManifestName).empty();
  return IsPortedThere || isWithin(Link.Path, Next) ? Target : relativeTo(Next, Copy);
}

} // namespace hipshift

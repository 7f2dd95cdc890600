#include "Build/MirrorPaths.h"

#include "Files.h"

namespace hipshift {
namespace {

constexpr StringRef Files = "hipshift-ported";

} // namespace

std::string mirrored(StringRef Path, StringRef Folder) {
  return joinPath(joinPath(joinPath(Folder, Files), path::root_name(Path).trim(":/\\")),
                  path::relative_path(Path));
}

std::string unmirrored(StringRef Path) {
  const std::string Slashed = path::convert_to_slash(Path);
  const StringRef Inside = StringRef(Slashed).split(("/" + Files + "/").str()).second;
  if (Inside.empty())
    return Path.str();
  const auto [Drive, Rest] = Inside.split('/');
  return path::is_style_windows(path::Style::native) ? fmt::format("{}:/{}", Drive, Rest)
                                                     : "/" + Inside.str();
}

std::string originalOf(StringRef Path) {
  std::string Original = unmirrored(Path);
  return Original == Path ? Original : resolve(Original);
}

std::string absolutePath(StringRef Path) {
  llvm::SmallString<256> Result(Path);
  std::ignore = fs::make_absolute(Result);
  path::remove_dots(Result);
  return Result.str().str();
}

std::string withoutDots(StringRef Path) {
  llvm::SmallString<256> Result(Path);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

} // namespace hipshift

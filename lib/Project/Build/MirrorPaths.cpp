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

std::string originalOf(StringRef Path) {
  const std::string Slashed = path::convert_to_slash(Path);
  const StringRef Inside = StringRef(Slashed).split(("/" + Files + "/").str()).second;
  if (Inside.empty())
    return Path.str();
  const auto [Drive, Rest] = Inside.split('/');
  return resolve(path::is_style_windows(path::Style::native) ? fmt::format("{}:/{}", Drive, Rest)
                                                             : "/" + Inside.str());
}

} // namespace hipshift

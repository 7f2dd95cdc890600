#include "hipshift/Core/Paths.h"

#include "llvm/ADT/SmallString.h"

#include <filesystem>

namespace hipshift {

std::string joinPath(StringRef Folder, StringRef Name) {
  if (path::is_absolute(Name))
    return Name.str();
  llvm::SmallString<256> Result(Folder);
  if (!Name.empty())
    path::append(Result, Name);
  return Result.str().str();
}

std::string resolve(StringRef Path, StringRef Base) {
  llvm::SmallString<256> Absolute(joinPath(Base, Path));
  if (fs::make_absolute(Absolute))
    return Path.str();
  constexpr size_t LongestPath = 4096;
  llvm::SmallString<256> Real;
  for (StringRef Existing = Absolute; !Existing.empty(); Existing = path::parent_path(Existing)) {
    if (Existing.size() <= LongestPath && !fs::real_path(Existing, Real)) {
      path::append(Real, Absolute.substr(Existing.size()));
      path::remove_dots(Real, /*remove_dot_dot=*/true);
      return Real.str().str();
    }
  }
  return Absolute.str().str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) &&
         (Path.empty() || path::is_separator(Path.front()) || path::is_separator(Folder.back()));
}

std::string relativeTo(StringRef Path, StringRef Folder) {
  if (isWithin(Path, Folder))
    return path::convert_to_slash(
        Path.drop_front(Folder.size()).drop_while([](char C) { return path::is_separator(C); }));
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str()).generic_string();
}

std::string displayPath(StringRef Path) {
  const std::string Here = resolve(".");
  return Path == Here ? "." : isWithin(Path, Here) ? relativeTo(Path, Here) : Path.str();
}

Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path) {
  auto Buffer =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return failure("{}: cannot read: {}", displayPath(Path), Buffer.getError().message());
  return std::move(*Buffer);
}

Expected<std::unique_ptr<ScratchFile>> ScratchFile::create() {
  llvm::SmallString<128> Folder;
  path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  Expected<fs::TempFile> File =
      fs::TempFile::create(joinPath(Folder, "hipshift-%%%%%%%%"), fs::owner_read | fs::owner_write);
  if (!File)
    return failure("{}: cannot make a temporary file: {}", Folder.str(),
                   toString(File.takeError()));
  return std::unique_ptr<ScratchFile>(new ScratchFile(std::move(*File)));
}

ScratchFile::~ScratchFile() { llvm::consumeError(File.discard()); }

} // namespace hipshift

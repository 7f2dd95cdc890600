#include "Output/SupportFiles.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include <set>

namespace hipshift {

Expected<SupportFile> planSupportFile(std::string Path, bool Force) {
  SupportFile File{std::move(Path)};
  File.Text = stampedSupportHeader(path::filename(File.Path));
  const StringRef Folder = path::parent_path(File.Path);
  if (const fs::file_type Type = typeOf(Folder);
      Type != fs::file_type::directory_file && Type != fs::file_type::file_not_found)
    return failure("{}: the support headers need a folder of this name, and this is {}; choose "
                   "another place with --support-dir",
                   displayPath(Folder),
                   Type == fs::file_type::symlink_file ? "a symbolic link" : "a file");
  if (typeOf(File.Path) == fs::file_type::file_not_found)
    return File;

  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(File.Path);
  if (!Bytes)
    return Bytes.takeError();
  const StringRef Old = (*Bytes)->getBuffer();
  File.OldText = Old.str();
  const Stamp Found = readStamp(Old).value_or(Stamp{0, true});
  if (Found.Version > SupportVersion || (Found.Version == SupportVersion && !Found.IsEdited))
    File.Text = Old.str();
  else if (Found.IsEdited && !Force)
    return failure("{}: this support header was edited; --force replaces it",
                   displayPath(File.Path));
  return File;
}

Expected<std::vector<SupportFile>> planSupportFiles(ArrayRef<InputFile> Sources, bool Force) {
  std::set<std::string> Paths;
  for (const InputFile &File : Sources)
    for (const std::string &Name : File.Change.SupportHeaders)
      Paths.insert(joinPath(joinPath(File.Folder->SupportDir, SupportFolder), Name));
  std::vector<SupportFile> Files;
  for (const std::string &Path : Paths)
    if (Error Bad = planSupportFile(Path, Force).moveInto(Files.emplace_back()))
      return Bad;
  return Files;
}

} // namespace hipshift

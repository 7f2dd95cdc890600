#include "Output/SupportFiles.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include <map>

namespace hipshift {

Expected<SupportFile> planSupportFile(std::string Path, bool Force, const ClaimedCuda &Claim) {
  SupportFile File{std::move(Path)};
  File.Text = stampedSupportHeader(path::filename(File.Path), Claim);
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
  const bool HasSameStamp = Old.starts_with(StringRef(File.Text).split('\n').first);
  if (Found.Version > SupportVersion || (HasSameStamp && !Found.IsEdited))
    File.Text = Old.str();
  else if (Found.IsEdited && !Force)
    return failure("{}: this support header was edited; --force replaces it",
                   displayPath(File.Path));
  return File;
}

Expected<std::vector<SupportFile>> planSupportFiles(ArrayRef<InputFile> Sources, bool Force) {
  std::map<std::string, const InputFile *> Users; // the first of each header
  for (const InputFile &File : Sources) {
    for (const std::string &Name : File.Change.SupportHeaders) {
      const std::string Path = joinPath(joinPath(File.Folder->SupportDir, SupportFolder), Name);
      const InputFile &First = *Users.try_emplace(Path, &File).first->second;
      if (First.Folder->Claim != File.Folder->Claim &&
          supportHeaderBody(Name, First.Folder->Claim) !=
              supportHeaderBody(Name, File.Folder->Claim))
        return failure("{} and {} stand for different compute capabilities or CUDA versions, and "
                       "share {}; give them the same settings, or a support-dir each",
                       First.DisplayPath, File.DisplayPath, displayPath(Path));
    }
  }
  std::vector<SupportFile> Files;
  for (const auto &[Path, User] : Users)
    if (Error Bad =
            planSupportFile(Path, Force, User->Folder->Claim).moveInto(Files.emplace_back()))
      return Bad;
  return Files;
}

} // namespace hipshift

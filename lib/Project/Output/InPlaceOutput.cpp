#include "Output/Git.h"
#include "Output/Manifest.h"
#include "Output/Outputs.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace hipshift {
namespace {

/// A file with no CUDA name that reaches a ported header counts as HIP. So each file goes before
/// its headers, and a run that is interrupted can be finished by another even without the journal.
std::vector<const InputFile *> includersFirst(ArrayRef<InputFile> Files) {
  llvm::StringMap<const InputFile *> Unvisited;
  for (const InputFile &File : Files)
    if (File.isChanged() || (File.What == InputFile::Kind::Link &&
                             File.LinkTarget != llvm::expectedToOptional(readLink(File.Path))))
      Unvisited[File.Path] = &File;
  std::vector<const InputFile *> Order;
  const auto Visit = [&](const auto &Self, StringRef Path) -> void {
    const InputFile *File = Unvisited.lookup(Path);
    if (!Unvisited.erase(Path))
      return;
    for (const std::string *Header : File->Headers)
      Self(Self, *Header);
    Order.push_back(File);
  };
  for (const InputFile &File : llvm::reverse(Files))
    Visit(Visit, File.Path);
  std::ranges::reverse(Order);
  return Order;
}

/// FILE.orig, or FILE.orig.2 and so on: an earlier backup is never overwritten.
Expected<std::string> backUp(StringRef Path, StringRef Bytes) {
  for (unsigned Number = 1;; ++Number) {
    std::string Backup =
        Number == 1 ? fmt::format("{}.orig", Path) : fmt::format("{}.orig.{}", Path, Number);
    if (typeOf(Backup) == fs::file_type::file_not_found) {
      if (Error Bad = writeFile(Backup, Bytes, Path))
        return Bad;
      return Backup;
    }
    if (hashOnDisk(Backup) == hashOfBytes(Bytes))
      return Backup;
  }
}

std::optional<std::string> portedHash(const InputFile &File) {
  if (File.What == InputFile::Kind::Link)
    return hashOfLink(File.LinkTarget);
  const auto Bytes = llvm::expectedToOptional(portedBytes(File));
  return Bytes ? std::optional(hashOfBytes((*Bytes)->getBuffer())) : std::nullopt;
}

/// Copies of the files that git could not restore.
class Backups {
public:
  Error add(StringRef Path, StringRef Bytes) {
    return Git.canRestore(Path, Bytes) ? Error::success()
                                       : backUp(Path, Bytes).moveInto(Paths.emplace_back());
  }

  Error add(const InputFile &File) {
    if (File.What == InputFile::Kind::Link)
      return Error::success();
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = originalBytes(File);
    return Bytes ? add(File.Path, (*Bytes)->getBuffer()) : Bytes.takeError();
  }

  /// All at once, which lets the file system commit them together.
  Error flush() const {
    std::set<StringRef> Folders;
    for (const std::string &Path : Paths) {
      if (Error Bad = flushToDisk(Path))
        return Bad;
      Folders.insert(path::parent_path(Path));
    }
    for (const StringRef Folder : Folders)
      if (Error Bad = flushToDisk(Folder))
        return Bad;
    return Error::success();
  }

  size_t size() const { return Paths.size(); }

private:
  GitIndex Git;
  std::vector<std::string> Paths;
};

Error replace(const InputFile &File) {
  std::unique_ptr<llvm::MemoryBuffer> Ported;
  if (File.What != InputFile::Kind::Link)
    if (Error Bad = portedBytes(File).moveInto(Ported))
      return Bad;
  if (Error Bad = Ported ? writeFile(File.NewPath, Ported->getBuffer(), File.Path)
                         : writeLink(File.NewPath, File.LinkTarget))
    return Bad;
  return File.Path == File.NewPath ? Error::success() : removeFile(File.Path);
}

} // namespace

Error writeInPlace(ArrayRef<InputFile> Files, ArrayRef<SupportFile> Support, Outcome &Result,
                   const Journal *Record) {
  const std::vector<const InputFile *> Order = includersFirst(Files);
  const auto Headers = llvm::make_filter_range(Support, std::mem_fn(&SupportFile::isChanged));
  std::set<StringRef> Folders;
  for (const SupportFile &Header : Headers)
    Folders.insert(path::parent_path(Header.Path));
  for (const InputFile *File : Order)
    Folders.insert(path::parent_path(File->Path));
  for (const StringRef Folder : Folders)
    if (Error Bad = checkWritableFolder(Folder))
      return failure("{}; nothing was changed, and -o DIR would write a copy",
                     toString(std::move(Bad)));
  llvm::for_each(Folders, removeUnfinishedWrites);

  // Every backup is on the disk before the first original is replaced.
  Backups Saved;
  for (const SupportFile &Header : Headers)
    // An unedited older copy holds nothing of the user's.
    if (Header.OldText && readStamp(*Header.OldText).value_or(Stamp{0, true}).IsEdited)
      if (Error Bad = Saved.add(Header.Path, *Header.OldText))
        return Bad;
  for (const InputFile *File : Order)
    if (Error Bad = Saved.add(*File))
      return Bad;
  Result.Backups += Saved.size();
  if (Error Bad = Saved.flush())
    return Bad;

  for (const SupportFile &Header : Headers) {
    if (Error Bad = writeFile(Header.Path, Header.Text, Header.Path))
      return Bad;
    ++Result.Written;
  }
  if (Error Bad = Record ? Record->begin(Order) : Error::success())
    return Bad;
  for (const InputFile *File : Order) {
    if (Error Bad = replace(*File))
      return Bad;
    ++Result.Written;
  }
  return Record && Order.size() > 1 ? Record->end() : Error::success();
}

Expected<std::vector<InputFile>> finishInPlace(ArrayRef<InputFile> Files, const Journal &Record,
                                               Outcome &Result) {
  Journal::Rest Left = Record.unfinished(Files);
  if (Error Bad = checkNewNames(Left.Files, /*MayBeResumed=*/true))
    return Bad;
  if (Error Bad = writeInPlace(Left.Files, {}, Result))
    return Bad;
  if (Error Bad = Left.IsAll ? Record.end() : Error::success())
    return Bad;
  return std::move(Left.Files);
}

Error checkNewNames(ArrayRef<InputFile> Files, bool MayBeResumed) {
  std::set<StringRef> Taken;
  for (const InputFile &File : Files) {
    if (File.NewPath == File.Path)
      continue;
    bool Clashes = !Taken.insert(File.NewPath).second;
    if (typeOf(File.NewPath) != fs::file_type::file_not_found)
      Clashes |= !MayBeResumed || hashOnDisk(File.NewPath) != portedHash(File);
    if (Clashes)
      return failure("{}: cannot rename it, as there is already a {}", File.DisplayPath,
                     path::filename(File.NewPath));
  }
  return Error::success();
}

} // namespace hipshift

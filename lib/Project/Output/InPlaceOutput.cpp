#include "Output/GitIndex.h"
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
Error backUp(StringRef Path, StringRef Bytes) {
  for (unsigned Number = 1;; ++Number) {
    const std::string Backup =
        Number == 1 ? fmt::format("{}.orig", Path) : fmt::format("{}.orig.{}", Path, Number);
    if (typeOf(Backup) == fs::file_type::file_not_found)
      return writeFile(Backup, Bytes, Path);
    if (hashOnDisk(Backup) == hashOfBytes(Bytes))
      return Error::success();
  }
}

std::optional<std::string> portedHash(const InputFile &File) {
  if (File.What == InputFile::Kind::Link)
    return hashOfLink(File.LinkTarget);
  const auto Bytes = llvm::expectedToOptional(portedBytes(File));
  return Bytes ? std::optional(hashOfBytes((*Bytes)->getBuffer())) : std::nullopt;
}

class Replacer {
public:
  explicit Replacer(Outcome &Result) : Result(Result) {}

  Error replace(StringRef Path, StringRef NewPath, std::optional<StringRef> Old, StringRef New) {
    if (Old && !Git.canRestore(Path, *Old)) {
      if (Error Bad = backUp(Path, *Old))
        return Bad;
      ++Result.Backups;
    }
    return finish(writeFile(NewPath, New, Old ? Path : ""), Path, NewPath);
  }

  Error replace(const InputFile &File) {
    if (File.What == InputFile::Kind::Link)
      return finish(writeLink(File.NewPath, File.LinkTarget), File.Path, File.NewPath);
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Old = originalBytes(File);
    if (!Old)
      return Old.takeError();
    const StringRef Bytes = (*Old)->getBuffer();
    return replace(File.Path, File.NewPath, Bytes, applyEdits(Bytes, File.Change.Edits));
  }

private:
  Error finish(Error Written, StringRef Path, StringRef NewPath) {
    if (Written)
      return Written;
    ++Result.Written;
    return Path == NewPath ? Error::success() : removeFile(Path);
  }

  Outcome &Result;
  GitIndex Git;
};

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

  Replacer Writer(Result);
  for (const SupportFile &Header : Headers) {
    // An unedited older copy holds nothing of the user's.
    const bool IsEdited =
        Header.OldText && readStamp(*Header.OldText).value_or(Stamp{0, true}).IsEdited;
    if (Error Bad = Writer.replace(
            Header.Path, Header.Path,
            IsEdited ? std::optional<StringRef>(*Header.OldText) : std::nullopt, Header.Text))
      return Bad;
  }
  if (Error Bad = Record ? Record->begin(Order) : Error::success())
    return Bad;
  for (const InputFile *File : Order)
    if (Error Bad = Writer.replace(*File))
      return Bad;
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

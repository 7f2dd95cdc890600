#include "Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <filesystem>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hipshift {
namespace {

constexpr StringRef TemporaryPrefix = ".hipshift-";
constexpr StringRef TemporarySuffix = ".tmp";
constexpr StringRef RandomDigits = "%%%%%%%%";
constexpr StringRef CacheSignature = "Signature: 8a477f597d28d172789f06886806bc55\n";

Error cannot(StringRef Verb, StringRef Path, std::error_code Code) {
  return failure("{}: cannot {}: {}", displayPath(Path), Verb, Code.message());
}

/// LLVM looks through all the names that it was ever given to remove on a signal, so a thread keeps
/// its names for the last two folders: a copy alternates between a file's and that of the merge
/// bases. LLVM's TempFile would also replace each '%' in the folder's name.
const std::string &temporaryIn(StringRef Folder) {
  thread_local std::string Path, Previous;
  if (path::parent_path(Path) != Folder)
    std::swap(Path, Previous);
  if (Path.empty() || path::parent_path(Path) != Folder) {
    llvm::SmallString<32> Name;
    fs::createUniquePath(temporaryName(RandomDigits), Name, false);
    Path = joinPath(Folder, Name);
    llvm::sys::RemoveFileOnSignal(Path);
  }
  return Path;
}

Error replaceAtomically(StringRef Path, llvm::function_ref<std::error_code(StringRef)> Make) {
  const StringRef Folder = path::parent_path(Path);
  if (const std::error_code Code = fs::create_directories(Folder, true, fs::all_all))
    return cannot("make the folder", Folder, Code);
  const std::string &Temporary = temporaryIn(Folder);
  for (int Tries = 16;;) {
    std::error_code Code = Make(Temporary);
    if (!Code)
      Code = fs::rename(Temporary, Path);
    if (Code)
      llvm::consumeError(removeFile(Temporary));
    // Another run may have taken it for a killed one's.
    if (Code != std::errc::no_such_file_or_directory || --Tries == 0)
      return Code ? cannot("write", Path, Code) : Error::success();
  }
}

std::error_code finishWrite(llvm::raw_fd_ostream &Out) {
  Out.close();
  const std::error_code Code = Out.error();
  Out.clear_error();
  return Code;
}

/// A file system that has no way to flush is no reason to fail.
std::error_code flushDescriptor(int Descriptor) {
#ifdef _WIN32
  const bool HasFailed = _commit(Descriptor) != 0 && errno != EBADF;
#else
  const bool HasFailed = fsync(Descriptor) != 0 && errno != EINVAL && errno != ENOTSUP;
#endif
  return HasFailed ? llvm::errnoAsErrorCode() : std::error_code();
}

Error writeAtomically(StringRef Path, StringRef Like, bool Flushes,
                      llvm::function_ref<std::error_code(llvm::raw_ostream &)> Produce) {
  return replaceAtomically(Path, [&](StringRef Temporary) {
    fs::file_status Model;
    const bool HasModel = !Like.empty() && !fs::status(Like, Model);
    int Descriptor = -1;
    if (const std::error_code Code = fs::openFileForWrite(
            Temporary, Descriptor, fs::CD_CreateNew, fs::OF_None,
            HasModel ? fs::owner_read | fs::owner_write : fs::all_read | fs::all_write))
      return Code;
    llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
    std::error_code Code = Produce(Out);
    // Only root may give a file away, and only root needs to.
    if (HasModel && Like == Path)
      std::ignore = fs::changeFileOwnership(Descriptor, Model.getUser(), Model.getGroup());
    if (!Code && HasModel)
      Code = fs::setPermissions(Descriptor, Model.permissions());
    if (!Code && Flushes)
      Code = flushDescriptor(Descriptor);
    const std::error_code WriteCode = finishWrite(Out);
    return WriteCode ? WriteCode : Code;
  });
}

template <class Iterator> void removeUnfinishedAmong(StringRef Folder) {
  std::error_code Code;
  for (Iterator It(Folder, Code, /*follow_symlinks=*/false), End; !Code && It != End;
       It.increment(Code))
    if (StringRef Name = path::filename(It->path());
        Name.consume_front(TemporaryPrefix) && Name.consume_back(TemporarySuffix) &&
        Name.size() == RandomDigits.size() && llvm::all_of(Name, llvm::isHexDigit))
      llvm::consumeError(removeFile(It->path()));
}

} // namespace

std::string findAbove(StringRef Folder, StringRef Name) {
  while (!Folder.empty() && typeOf(joinPath(Folder, Name)) == fs::file_type::file_not_found)
    Folder = path::parent_path(Folder);
  return Folder.str();
}

fs::file_type typeOf(StringRef Path) {
  fs::file_status Status;
  return fs::status(Path, Status, /*follow=*/false) ? fs::file_type::file_not_found : Status.type();
}

Expected<std::string> readLink(StringRef Path) {
  std::error_code Code;
  const std::filesystem::path Target = std::filesystem::read_symlink(Path.str(), Code);
  if (Code)
    return cannot("read the link", Path, Code);
  return Target.string();
}

Error checkReadable(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return cannot("read", Path, errorToErrorCode(File.takeError()));
  std::ignore = fs::closeFile(*File);
  return Error::success();
}

Error readInChunks(StringRef Path, llvm::function_ref<void(StringRef)> Use) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return cannot("read", Path, errorToErrorCode(File.takeError()));
  std::array<char, 64 << 10> Chunk;
  size_t Size = 0;
  std::error_code Code;
  while (!(Code = errorToErrorCode(fs::readNativeFile(*File, Chunk).moveInto(Size))) && Size)
    Use({Chunk.data(), Size});
  std::ignore = fs::closeFile(*File);
  return Code ? cannot("read", Path, Code) : Error::success();
}

Error checkWritableFolder(StringRef Folder) {
  while (path::has_parent_path(Folder) && typeOf(Folder) == fs::file_type::file_not_found)
    Folder = path::parent_path(Folder);
  if (!fs::is_directory(Folder))
    return failure("{}: cannot write here: it is not a folder", displayPath(Folder));
  const std::error_code Code = fs::access(Folder, fs::AccessMode::Write);
  return Code ? cannot("write in this folder", Folder, Code) : Error::success();
}

Error writeFile(StringRef Path, StringRef Bytes, StringRef Like) {
  return writeAtomically(Path, Like, /*Flushes=*/false, [&](llvm::raw_ostream &Out) {
    Out << Bytes;
    return std::error_code();
  });
}

Error writeFileDurably(StringRef Path, StringRef Bytes, StringRef Like) {
  return writeAtomically(Path, Like, /*Flushes=*/true, [&](llvm::raw_ostream &Out) {
    Out << Bytes;
    return std::error_code();
  });
}

Error writeFile(StringRef Path, llvm::function_ref<Error(llvm::raw_ostream &)> Produce,
                StringRef Like) {
  std::string Cause;
  Error Bad = writeAtomically(Path, Like, /*Flushes=*/false, [&](llvm::raw_ostream &Out) {
    Cause = toString(Produce(Out));
    return Cause.empty() ? std::error_code() : make_error_code(std::errc::operation_canceled);
  });
  if (Cause.empty())
    return Bad;
  llvm::consumeError(std::move(Bad));
  return failure("{}", Cause);
}

Error writePrivateFile(StringRef Path, StringRef Bytes) {
  return replaceAtomically(Path, [&](StringRef Temporary) {
    int Descriptor = -1;
    if (const std::error_code Code = fs::openFileForWrite(
            Temporary, Descriptor, fs::CD_CreateNew, fs::OF_None, fs::owner_read | fs::owner_write))
      return Code;
    llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
    Out << Bytes;
    return finishWrite(Out);
  });
}

Error writeLink(StringRef Path, StringRef Target) {
  return replaceAtomically(Path,
                           [&](StringRef Temporary) { return fs::create_link(Target, Temporary); });
}

Error removeFile(StringRef Path) {
  const std::error_code Code = fs::remove(Path);
  return Code ? cannot("remove", Path, Code) : Error::success();
}

Error flushToDisk(StringRef Path) {
  int Descriptor = -1;
  // Not every system lets a folder be opened, and a file's mode may forbid it.
  if (fs::openFileForRead(Path, Descriptor))
    return Error::success();
  const std::error_code Code = flushDescriptor(Descriptor);
  std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
  return Code ? cannot("flush", Path, Code) : Error::success();
}

std::string temporaryName(StringRef Kind) {
  return (TemporaryPrefix + Kind + TemporarySuffix).str();
}

bool isTemporaryName(StringRef FileName) {
  return FileName.starts_with(TemporaryPrefix) && FileName.ends_with(TemporarySuffix);
}

void removeUnfinishedWrites(StringRef Folder) {
  removeUnfinishedAmong<fs::directory_iterator>(Folder);
}

Expected<std::unique_ptr<FolderLock>> FolderLock::take(StringRef Folder) {
  const std::string Path = joinPath(Folder, "CACHEDIR.TAG");
  int Descriptor = -1;
  std::error_code Code = fs::create_directories(Folder, true, fs::all_all);
  if (Code || (Code = fs::openFileForWrite(Path, Descriptor, fs::CD_OpenAlways)))
    return cannot("write in this folder", Folder, Code);
  if ((Code = fs::lockFile(Descriptor))) {
    std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
    return cannot("lock", Path, Code);
  }
  std::unique_ptr<FolderLock> Lock(new FolderLock(Descriptor));
  // The tag has a second line for as long as it is held.
  if (fs::file_status Status;
      !fs::status(Descriptor, Status) && Status.getSize() > CacheSignature.size())
    removeUnfinishedAmong<fs::recursive_directory_iterator>(Folder);
  llvm::raw_fd_ostream Tag(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  Tag << CacheSignature.str() + "# in use\n";
  Tag.clear_error();
  return Lock;
}

FolderLock::~FolderLock() {
  std::ignore = fs::resize_file(Descriptor, CacheSignature.size());
  std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
}

} // namespace hipshift

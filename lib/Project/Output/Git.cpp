#include "Output/Git.h"

#include "Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

namespace hipshift {
namespace {

llvm::StringMap<std::string> readIndex(StringRef Root) {
  llvm::StringMap<std::string> Objects;
  const std::optional<GitResult> Listing = runGit({"-C", Root, "ls-files", "--stage", "-z"});
  if (!Listing || Listing->Status != 0)
    return Objects;
  for (const StringRef Line : llvm::split(Listing->Output, '\0')) {
    const auto [Facts, Name] = Line.split('\t'); // MODE OBJECT STAGE
    Objects[Name] = Facts.split(' ').second.split(' ').first.str();
  }
  return Objects;
}

} // namespace

std::optional<GitResult> runGit(ArrayRef<StringRef> Arguments) {
  const llvm::ErrorOr<std::string> Git = llvm::sys::findProgramByName("git");
  const auto Output = llvm::expectedToOptional(ScratchFile::create());
  if (!Git || !Output)
    return std::nullopt;
  // A repository's settings can name a monitor program, which none of our queries needs.
  std::vector<StringRef> Command = {"git", "-c", "core.fsmonitor=false", "--literal-pathspecs"};
  llvm::append_range(Command, Arguments);
  const std::optional<StringRef> Redirects[] = {"", (*Output)->path(), ""};
  const int Status = llvm::sys::ExecuteAndWait(*Git, Command, std::nullopt, Redirects);
  const auto Bytes = llvm::expectedToOptional(readFile((*Output)->path()));
  if (Status < 0 || !Bytes)
    return std::nullopt;
  return GitResult{Status, (*Bytes)->getBuffer().str()};
}

std::optional<std::string> findInHistory(StringRef Path,
                                         llvm::function_ref<bool(StringRef)> IsWanted) {
  const StringRef Folder = path::parent_path(Path), Name = path::filename(Path);
  const std::optional<GitResult> Commits =
      runGit({"-C", Folder, "rev-list", "--max-count=100", "HEAD", "--", Name});
  if (!Commits)
    return std::nullopt;
  // The empty name at the start stands for the index.
  const std::string Revisions = "\n" + StringRef(Commits->Output).rtrim().str();
  for (const StringRef Revision : llvm::split(Revisions, '\n'))
    if (std::optional<GitResult> Version =
            runGit({"-C", Folder, "cat-file", "blob", fmt::format("{}:./{}", Revision, Name)});
        Version && Version->Status == 0 && IsWanted(Version->Output))
      return std::move(Version->Output);
  return std::nullopt;
}

// Comparing the bytes is exact where `git status` is not: it trusts times, flags and filters.
bool GitIndex::canRestore(StringRef Path, StringRef Bytes) {
  const std::string Root = findAbove(path::parent_path(Path), ".git");
  if (Root.empty())
    return false;
  const auto [Repository, IsNew] = Repositories.try_emplace(Root);
  if (IsNew)
    Repository->second = readIndex(Root);
  const std::string Name = Repository->second.lookup(relativeTo(Path, Root));
  const std::string Object = fmt::format("blob {}{}{}", Bytes.size(), '\0', Bytes);
  const ArrayRef<uint8_t> Data = llvm::arrayRefFromStringRef(Object);
  return Name == (Name.size() == 64 ? llvm::toHex(llvm::SHA256::hash(Data), true)
                                    : llvm::toHex(llvm::SHA1::hash(Data), true));
}

} // namespace hipshift

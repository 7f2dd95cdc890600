#include "Output/GitIndex.h"

#include "Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

namespace hipshift {
namespace {

llvm::StringMap<std::string> readIndex(StringRef Root) {
  llvm::StringMap<std::string> Objects;
  const llvm::ErrorOr<std::string> Git = llvm::sys::findProgramByName("git");
  const auto Listing = llvm::expectedToOptional(ScratchFile::create());
  if (!Git || !Listing)
    return Objects;
  // A repository's settings can name a monitor program, which a listing has no need to start.
  const StringRef Command[] = {"git",      "-C",      Root, "-c", "core.fsmonitor=false",
                               "ls-files", "--stage", "-z"};
  const std::optional<StringRef> Redirects[] = {"", (*Listing)->path(), ""};
  if (llvm::sys::ExecuteAndWait(*Git, Command, std::nullopt, Redirects) != 0)
    return Objects;
  if (const auto Bytes = llvm::expectedToOptional(readFile((*Listing)->path()))) {
    for (const StringRef Line : llvm::split((*Bytes)->getBuffer(), '\0')) {
      const auto [Facts, Name] = Line.split('\t'); // MODE OBJECT STAGE
      Objects[Name] = Facts.split(' ').second.split(' ').first.str();
    }
  }
  return Objects;
}

} // namespace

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

#include "Workers/Cache.h"

#include "Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

/// What the smallest entry takes on disk.
constexpr uint64_t Block = 4096;
constexpr size_t ChecksumSize = 32;

std::string hexOf(Digest Value) { return fmt::format("{:016x}{:016x}", Value.first, Value.second); }

/// Discovery and backup programs both leave a folder with this tag alone.
bool makeTaggedFolder(StringRef Folder) {
  const std::string Tag = joinPath(Folder, "CACHEDIR.TAG");
  return fs::exists(Tag) ||
         (!fs::create_directories(Folder, true, fs::owner_all) &&
          !errorToBool(writeFile(Tag, "Signature: 8a477f597d28d172789f06886806bc55\n")));
}

} // namespace

Digest digestOf(StringRef Bytes) {
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return {Hash.high64, Hash.low64};
}

Digest digestOf(Digest Key, StringRef Bytes) {
  const Digest Own = digestOf(Bytes);
  const uint64_t Both[] = {Key.first, Key.second, Own.first, Own.second};
  return digestOf(StringRef(reinterpret_cast<const char *>(Both), sizeof Both));
}

Cache::Cache(const SharedOptions &Shared, const Setup &Settings)
    : Limit(uint64_t{Shared.CacheMegabytes} << 20) {
  llvm::SmallString<128> Base;
  fs::file_status Binary;
  if (!Shared.UsesCache || !path::cache_directory(Base) || !path::is_absolute(Base) ||
      fs::status(Shared.WorkerProgram, Binary))
    return;
  const std::string Chosen = resolve("hipshift/results", Base);
  const bool IsInTree =
      Settings.covers(Chosen) ||
      (!Settings.policy().CopyDir.empty() && isWithin(Chosen, resolve(Settings.policy().CopyDir)));
  if (IsInTree || !makeTaggedFolder(Chosen))
    return;
  Folder = Chosen;
  Program =
      digestOf(fmt::format(HIPSHIFT_VERSION " {} {} {}", Shared.WorkerProgram, Binary.getSize(),
                           Binary.getLastModificationTime().time_since_epoch().count()));
}

Cache::~Cache() {
  if (!Stored)
    return;
  llvm::CachePruningPolicy Policy;
  // Trimming looks at every entry, so the many small runs of a build take turns at it.
  Policy.Interval = std::chrono::minutes(Stored > Limit / 256 ? 0 : 5);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = Limit;
  Policy.MaxSizeFiles = Limit / Block;
  std::ignore = llvm::pruneCache(Folder, Policy);
}

/// LLVM trims only the files with this prefix.
std::string Cache::pathOf(Digest Key) const {
  return joinPath(Folder, "llvmcache-" + hexOf(digestOf(Program, hexOf(Key))));
}

std::string Cache::checksumOf(Digest Key, StringRef Bytes) const {
  return hexOf(digestOf({Key.first ^ Program.first, Key.second}, Bytes));
}

std::optional<std::string> Cache::find(Digest Key) const {
  if (!isOn())
    return std::nullopt;
  const auto Entry =
      llvm::MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                  /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!Entry)
    return std::nullopt;
  const StringRef Bytes = (*Entry)->getBuffer().substr(ChecksumSize);
  return (*Entry)->getBuffer().starts_with(checksumOf(Key, Bytes)) ? std::optional(Bytes.str())
                                                                   : std::nullopt;
}

void Cache::store(Digest Key, StringRef Bytes) {
  if (!isOn() || (Stored += llvm::alignTo(ChecksumSize + Bytes.size(), Block)) > Limit)
    return;
  // The checksum tells a reader whether the entry is whole, so it needs no temporary file.
  const std::string Path = pathOf(Key);
  int Descriptor = -1;
  const auto Create = [&] { return !fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew); };
  if (!Create() && (fs::remove(Path) || !Create()))
    return;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << checksumOf(Key, Bytes).append(Bytes);
  Out.close();
  Out.clear_error();
}

} // namespace hipshift

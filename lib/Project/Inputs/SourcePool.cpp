#include "Inputs/SourcePool.h"

namespace hipshift {
namespace {

/// Roughly, with its indices.
size_t bytesOf(const SourceFile &File) {
  return 4096 + File.text().size() + File.tokens().size() * sizeof(Token) * 3 / 2;
}

} // namespace

SourcePool::Source SourcePool::find(Digest Key) {
  const std::scoped_lock Guard(Lock);
  const auto Found = Entries.find(Key);
  if (Found == Entries.end())
    return nullptr;
  Found->second.LastUse = ++Clock;
  return Found->second.File;
}

SourcePool::Source SourcePool::add(Digest Key, Source File) {
  const std::scoped_lock Guard(Lock);
  const auto [Place, IsNew] = Entries.try_emplace(Key, Entry{std::move(File), ++Clock});
  Bytes += IsNew ? bytesOf(*Place->second.File) : 0;
  return Place->second.File;
}

void SourcePool::makeRoomFor(const Unit &Files) {
  size_t Needed = 0;
  for (const Unit::File &Header : llvm::drop_begin(Files.Files))
    Needed += bytesOf(*Header.Source);
  const std::scoped_lock Guard(Lock);
  Room = std::max(Room, Needed * 2);
  if (Bytes <= Room)
    return;
  std::vector<std::pair<uint64_t, Digest>> ByAge;
  for (const auto &[Key, Each] : Entries)
    ByAge.emplace_back(Each.LastUse, Key);
  llvm::sort(ByAge);
  // A little more than must go, so that the next file does not sort them again.
  for (size_t I = 0; Bytes > Room - Room / 8; ++I) {
    Bytes -= bytesOf(*Entries.at(ByAge[I].second).File);
    Entries.erase(ByAge[I].second);
  }
}

} // namespace hipshift

// Keeps what one run has worked out for the next, in the user's cache folder.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_CACHE_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_CACHE_H

#include "Settings/Setup.h"

#include <atomic>

namespace hipshift {

using Digest = std::pair<uint64_t, uint64_t>;

Digest digestOf(StringRef Bytes);
/// Of the bytes, under \p Key.
Digest digestOf(Digest Key, StringRef Bytes);

/// Nothing that happens to the folder can fail a run or change its result: an entry that is absent,
/// cut short or damaged is not found. Any thread, and any number of processes, may use it.
class Cache {
public:
  Cache(const SharedOptions &Shared, const Setup &Settings);
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;
  /// Trims the folder to its size.
  ~Cache();

  bool isOn() const { return !Folder.empty(); }
  std::optional<std::string> find(Digest Key) const;
  void store(Digest Key, StringRef Bytes);

private:
  std::string pathOf(Digest Key) const;
  std::string checksumOf(Digest Key, StringRef Bytes) const;

  std::string Folder;
  Digest Program; ///< no other build of hipshift sees our entries
  uint64_t Limit;
  std::atomic<uint64_t> Stored = 0;
};

} // namespace hipshift

#endif

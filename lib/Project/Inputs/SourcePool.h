// The lexed files that were used last, so that memory follows the largest unit and not the tree.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_SOURCEPOOL_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_SOURCEPOOL_H

#include "Workers/Cache.h"

namespace hipshift {

/// Any thread may use it.
class SourcePool {
public:
  using Source = std::shared_ptr<const SourceFile>;

  /// Null if it is not here.
  Source find(Digest Key);
  /// Returns the one to use, as another thread may have been first.
  Source add(Digest Key, Source File);
  /// Tells that \p Files are in use together, and lets older ones go.
  void makeRoomFor(const Unit &Files);

private:
  struct Entry {
    Source File;
    uint64_t LastUse;
  };

  std::mutex Lock;
  llvm::DenseMap<Digest, Entry> Entries;
  uint64_t Clock = 0;
  size_t Bytes = 0;
  size_t Room = 4 << 20;
};

} // namespace hipshift

#endif

// Lets only one port at a time write into a folder.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_TREELOCK_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_TREELOCK_H

#include "hipshift/Core/Support.h"

namespace hipshift {

/// Unlike a FolderLock it leaves no file behind, as the folder is the user's.
class TreeLock {
public:
  /// Waits for the lock. In a folder that takes no file, or no lock, the port goes on without one:
  /// each file is still written whole.
  explicit TreeLock(StringRef Folder);
  TreeLock(const TreeLock &) = delete;
  TreeLock &operator=(const TreeLock &) = delete;
  ~TreeLock();

private:
  std::string Path;
  int Descriptor = -1;
};

} // namespace hipshift

#endif

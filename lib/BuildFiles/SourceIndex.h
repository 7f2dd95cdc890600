// Finds files by name in the listing of a folder, without a scan of all of it.

#ifndef HIPSHIFT_LIB_BUILDFILES_SOURCEINDEX_H
#define HIPSHIFT_LIB_BUILDFILES_SOURCEINDEX_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace hipshift {

class SourceIndex {
public:
  /// \p Paths must outlive the index.
  explicit SourceIndex(ArrayRef<std::string> Paths);

  /// Visits each source whose file name matches \p Pattern, in which `*` and `%` stand for any
  /// text, until \p Visit returns false.
  void forEachMatch(StringRef Pattern, llvm::function_ref<bool(StringRef Path)> Visit) const;

private:
  struct Entry {
    StringRef Name, Path;
  };

  /// Sorted by name from its start, and from its end.
  std::vector<Entry> ByPrefix, BySuffix;
};

} // namespace hipshift

#endif

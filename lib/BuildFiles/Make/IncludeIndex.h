// Finds the Makefiles that include a file.

#ifndef HIPSHIFT_LIB_BUILDFILES_MAKE_INCLUDEINDEX_H
#define HIPSHIFT_LIB_BUILDFILES_MAKE_INCLUDEINDEX_H

#include "hipshift/BuildFiles/BuildFile.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift::make {

class IncludeIndex {
public:
  /// \p Makefiles must outlive the index.
  explicit IncludeIndex(ArrayRef<BuildText> Makefiles);

  /// The first \p Limit of those that may include \p Path.
  std::vector<const BuildText *> includersOf(StringRef Path, size_t Limit) const;

private:
  /// By the included file's path, or by its name alone if a variable gives its folder.
  llvm::StringMap<std::vector<const BuildText *>> Includers;
};

} // namespace hipshift::make

#endif

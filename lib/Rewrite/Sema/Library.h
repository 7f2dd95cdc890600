// The declarations in Prelude/, of which a parse gets only those that its unit may need.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_LIBRARY_H
#define HIPSHIFT_LIB_REWRITE_SEMA_LIBRARY_H

#include "hipshift/Rewrite/SourceFile.h"

#include "llvm/ADT/BitVector.h"

namespace hipshift {

class Library {
public:
  Library();

  /// Adds what \p Word names, and what that needs. Returns false if it names nothing here.
  bool add(StringRef Word);
  /// Leaves out the types that \p File declares itself, such as its own `half` or `uint`.
  void removeRedefined(const SourceFile &File);
  std::string text() const;

private:
  llvm::BitVector Wanted, Replaced; ///< for each paragraph
};

} // namespace hipshift

#endif

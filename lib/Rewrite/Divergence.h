// Which values and conditions of a function differ from thread to thread.

#ifndef HIPSHIFT_LIB_REWRITE_DIVERGENCE_H
#define HIPSHIFT_LIB_REWRITE_DIVERGENCE_H

#include "Functions.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {

/// It follows threadIdx through the function's own variables, and not into its parameters.
class Divergence {
public:
  explicit Divergence(const Function &In);

  bool varies(const Token &T) const;
  /// The `if` or `switch` by which only some threads get to \p T, or none.
  const Token &conditionOver(const Token &T) const;

private:
  bool chooses(const Token &Keyword) const;

  const Token &Body;
  llvm::StringSet<> Varying;
};

} // namespace hipshift

#endif

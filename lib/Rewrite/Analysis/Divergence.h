// Which values and conditions of a function differ from thread to thread.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_DIVERGENCE_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_DIVERGENCE_H

#include "Context.h"
#include "Syntax/Functions.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

/// It follows threadIdx through the function's own variables, and not into its parameters. Where
/// Clang has not said which variable a name is, any variable of that name may be meant. So before
/// the parse it finds too much, and shows where a parse is needed.
class Divergence {
public:
  Divergence(const Context &Ctx, const Function &In);

  bool varies(const Token &T) const;
  /// The `if` or `switch` by which only some threads get to \p T, or none.
  const Token &conditionOver(const Token &T) const;
  /// The names that it would ask Clang about.
  void addTriggers(std::vector<Place> &Triggers) const;

private:
  bool chooses(const Token &Keyword) const;

  const Context &Ctx;
  const Function In;
  /// By name, the declarations of the variables that vary; null for one that is unknown.
  llvm::StringMap<llvm::SmallPtrSet<const Token *, 2>> Varying;
};

} // namespace hipshift

#endif

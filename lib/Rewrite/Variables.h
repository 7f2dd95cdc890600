// Which variables have one of CUDA's types, as far as the tokens of their declarations show.

#ifndef HIPSHIFT_LIB_REWRITE_VARIABLES_H
#define HIPSHIFT_LIB_REWRITE_VARIABLES_H

#include "Context.h"

namespace hipshift {

/// Give it the main file's tokens in order: the latest declaration of a name holds. It starts with
/// what the headers declare.
class Variables {
public:
  explicit Variables(const Context &File);

  void note(const Token &T);
  /// The type of the variable whose name, or whose subscript, ends at \p Last.
  const Mapping *typeOf(const Token &Last) const;

private:
  const Context &File;
  llvm::StringMap<const Mapping *> Types;
};

} // namespace hipshift

#endif

// The warp functions of warp.h. They have no rows, as HIP has the same names for a wavefront.

#ifndef HIPSHIFT_LIB_REWRITE_WARPCALLS_H
#define HIPSHIFT_LIB_REWRITE_WARPCALLS_H

#include "hipshift/Rewrite/Token.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

/// Whether \p T calls one of them. The header's name for it lacks the underscores.
inline bool isWarpCall(const Token &T) {
  StringRef Name = T.Text;
  if (!Name.consume_front("__") || !T.next().is("("))
    return false;
  if (Name == "activemask" || Name == "syncwarp")
    return true;
  Name.consume_back("_sync");
  return llvm::is_contained({"shfl", "shfl_up", "shfl_down", "shfl_xor", "ballot", "any", "all"},
                            Name);
}

} // namespace hipshift

#endif

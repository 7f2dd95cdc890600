// The warp functions of warp.h. They have no rows, as HIP has the same names for a wavefront.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_WARPCALLS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_WARPCALLS_H

#include "hipshift/Rewrite/Rewrite.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

/// Whether \p T calls one of them. The header's name for it lacks the underscores.
inline bool isWarpCall(const Token &T) {
  StringRef Name = T.Text;
  if (!Name.consume_front("__") || !T.next().is("("))
    return false;
  if (Name == "activemask" || Name == "syncwarp")
    return true;
  if (Name.consume_back("_sync") &&
      llvm::is_contained({"uni", "match_any", "match_all", "reduce_add", "reduce_min", "reduce_max",
                          "reduce_and", "reduce_or", "reduce_xor"},
                         Name))
    return true;
  return llvm::is_contained({"shfl", "shfl_up", "shfl_down", "shfl_xor", "ballot", "any", "all"},
                            Name);
}

inline TokenList findWarpNames(const SourceFile &File) {
  TokenList Names =
      File.usesIf([](StringRef Word) { return Word.starts_with("__") || Word == "warpSize"; });
  std::erase_if(Names, [](const Token *T) { return !T->is("warpSize") && !isWarpCall(*T); });
  return Names;
}

/// Those calls, and each `warpSize`.
inline ArrayRef<const Token *> warpNames(const SourceFile &File) {
  return File.derived<findWarpNames>();
}

inline StringRef warpHeader(const Options &Settings) {
  return Settings.HasNativeWarps ? "warp_native.h" : "warp.h";
}

} // namespace hipshift

#endif

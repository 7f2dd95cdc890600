// Runs of tokens. In broken code a link can lead nowhere or backwards, and the run is then empty.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_RANGES_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_RANGES_H

#include "hipshift/Rewrite/Token.h"

namespace hipshift {

/// Without \p End.
inline ArrayRef<Token> upTo(const Token *First, const Token *End) {
  return *First && *End && First <= End ? ArrayRef(First, End) : ArrayRef<Token>();
}

inline ArrayRef<Token> through(const Token *First, const Token *Last) {
  return *First && *Last && First <= Last ? ArrayRef(First, Last + 1) : ArrayRef<Token>();
}

} // namespace hipshift

#endif

// What string literals say.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_LITERALS_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_LITERALS_H

#include "hipshift/Rewrite/Token.h"

namespace hipshift {

/// The text between the quotes, with its escapes as they stand; nothing if \p T is not a string.
inline StringRef stringIn(const Token &T) {
  const size_t Open = T.Kind == TokenKind::Literal ? T.Text.find_first_of("\"'") : StringRef::npos;
  if (Open == StringRef::npos || T.Text[Open] != '"')
    return {};
  if (Open && T.Text[Open - 1] == 'R')
    return T.Text.slice(T.Text.find('(') + 1, T.Text.rfind(')'));
  return T.Text.slice(Open + 1, T.Text.rfind('"'));
}

} // namespace hipshift

#endif

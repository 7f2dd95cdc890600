// Angle brackets, which the lexer cannot pair: template argument lists and kernel launches.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_ANGLES_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_ANGLES_H

#include "hipshift/Rewrite/Token.h"

namespace hipshift {

/// The number of \p Chevron characters in \p T, if it holds nothing else.
int chevrons(const Token &T, char Chevron);

struct AngleList {
  const Token *Close = &Token::none(); ///< the `>`, `>>` or `>>>` that ends it
  int InnerChevrons = 0;               ///< how many of Close's characters end inner lists
  size_t Arguments = 0;
};

/// Reads the list at \p Less, where the caller knows that one starts.
AngleList readAngles(const Token &Less);

/// The `>` that closes the template arguments at \p Less, or none if it is a comparison.
const Token &closingAngle(const Token &Less);

/// The `<` of the template arguments that end at \p Greater, or none.
const Token &openingAngle(const Token &Greater);

/// The name before `<...>` if \p T is the `>`, else \p T itself.
const Token &beforeTemplateArguments(const Token &T);

/// Three chevrons or more in a row. nvcc allows spaces between them, so they may be several tokens.
struct Chevrons {
  const Token *First = nullptr, *Last = nullptr;
  int Extra = 0; ///< before the last three of a `>>>`; they close template arguments

  explicit operator bool() const { return First; }
};

/// The `<<<` that starts at \p T, if one does.
Chevrons launchOpeningAt(const Token &T);

/// The `>>>` that ends the launch configuration which \p Opening starts.
Chevrons launchClosing(const Chevrons &Opening);

} // namespace hipshift

#endif

// The function definitions of a file, as tokens show them.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_FUNCTIONS_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_FUNCTIONS_H

#include "hipshift/Rewrite/SourceFile.h"

namespace hipshift {

/// All of its tokens are none where there is no function.
struct Function {
  const Token *First = &Token::none(); ///< of its declaration
  const Token *Name = &Token::none();  ///< or `operator`, the `>` after a name, or a lambda's `[`
  const Token *Body = &Token::none();  ///< the opening brace

  explicit operator bool() const { return static_cast<bool>(*Body); }
  /// Of the body.
  ArrayRef<Token> tokens() const { return {Body, &Body->match()}; }
  /// Those of \p Sorted that the body holds.
  ArrayRef<const Token *> within(ArrayRef<const Token *> Sorted) const {
    return {std::ranges::lower_bound(Sorted, Body),
            std::ranges::lower_bound(Sorted, &Body->match())};
  }
};

/// Those that no other function holds, in the file's order.
ArrayRef<Function> functionsIn(const SourceFile &File);

/// Of those, the one whose body holds \p T.
const Function &functionAround(const SourceFile &File, const Token &T);

/// Of those, the one whose declaration or body holds \p T.
const Function &functionContaining(const SourceFile &File, const Token &T);

} // namespace hipshift

#endif

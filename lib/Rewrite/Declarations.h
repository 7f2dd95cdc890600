// Tells from the tokens around a name whether it is being declared, in any branch or macro.

#ifndef HIPSHIFT_LIB_REWRITE_DECLARATIONS_H
#define HIPSHIFT_LIB_REWRITE_DECLARATIONS_H

#include "hipshift/Rewrite/SourceFile.h"

#include <optional>

namespace hipshift {

struct Declaration {
  enum class Form : uint8_t { Object, Function, Type, Forward };
  enum class Scope : uint8_t { Global, Member, Local };

  const Token *Name;
  Form What;
  /// False where the tokens could also be an expression, as `a & b` or `f(a), b;` could.
  bool IsSure;
  Scope Where = Scope::Global; ///< Member is of a class or a namespace
  Span Visible;                ///< where the file can name it without a qualifier
};

std::optional<Declaration> declarationAt(const SourceFile &File, const Token &Name);

/// The name or `>` before the `::` before \p Name. None for `::name`, and where there is no `::`.
const Token &qualifierOf(const Token &Name);

/// The first token of the statement or declaration that holds \p T.
const Token &startOfStatement(const Token &T);

/// Whether \p Brace opens an `extern "C"` block.
bool opensLinkageBlock(const Token &Brace);

bool isTagKeyword(const Token &T);

/// The keyword that says what \p Brace opens: namespace, struct, class, union or enum; or none.
const Token &keywordOfBrace(const Token &Brace);

/// The `>` that closes the template arguments at \p Less, or none if it is a comparison.
const Token &closingAngle(const Token &Less);

/// The name of the function or macro whose parentheses hold \p T, or none.
const Token &calleeAround(const Token &T);

/// A first and a last token.
using Argument = std::pair<const Token *, const Token *>;

/// The comma-separated parts inside \p Open's parentheses. The comma of
/// a template argument list does not count. Nothing if the parentheses do not close.
std::optional<std::vector<Argument>> argumentsOf(const Token &Open);

} // namespace hipshift

#endif

// The shape of declarations and statements as tokens show it, in any branch or macro. It tells
// where a name is declared, and never what a use refers to: Sema/Semantics.h does that.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_DECLARATIONS_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_DECLARATIONS_H

#include "Syntax/Angles.h"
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

/// Whether \p Name can only be the name that a declaration declares.
bool isSurelyDeclared(const SourceFile &File, const Token &Name);

/// Whether \p Name is called here, and is neither declared, a member, nor in another namespace.
bool isPlainCall(const Token &Name);

/// Whether \p T follows `.` or `->`.
bool isMemberAccess(const Token &T);

/// `float4` and its kin.
bool isVectorName(StringRef Word);

/// The name or `>` before the `::` before \p Name. None for `::name`, and where there is no `::`.
const Token &qualifierOf(const Token &Name);

/// The first token of the statement or declaration that holds \p T.
const Token &startOfStatement(const Token &T);

/// The same, but after any access specifier.
const Token &startOfDeclaration(const Token &T);

/// Where a specifier can go in the declaration of \p Name: after any `template <...>`, linkage or
/// `[[attribute]]`.
const Token &startOfSpecifiers(const Token &Name);

/// The `;` or `}` that ends the statement at \p First, such as the body of a loop; or none.
const Token &endOfStatement(const Token &First);

/// Whether \p Brace opens a list of values, and not a body or a block.
bool opensInitialiser(const Token &Brace);

/// Whether \p Brace opens an `extern "C"` block.
bool opensLinkageBlock(const Token &Brace);

bool isTagKeyword(const Token &T);

/// The keyword that says what \p Brace opens: namespace, struct, class, union or enum; or none.
const Token &keywordOfBrace(const Token &Brace);

/// The name of the function or macro whose parentheses hold \p T, or none.
const Token &calleeAround(const Token &T);

/// A first and a last token.
using Argument = std::pair<const Token *, const Token *>;

/// The comma-separated parts inside \p Open's parentheses. The comma of
/// a template argument list does not count. Nothing if the parentheses do not close.
std::optional<std::vector<Argument>> argumentsOf(const Token &Open);

} // namespace hipshift

#endif

// The declarations that a file has at namespace scope, as tokens show them.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_TOPLEVEL_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_TOPLEVEL_H

#include "hipshift/Rewrite/SourceFile.h"

#include "llvm/ADT/SmallVector.h"

namespace hipshift {

struct TopLevelDeclaration {
  const Token *First, *Last;
  /// What it declares. For an operator, these are the words of its parameters' types.
  llvm::SmallVector<const Token *, 1> Names;
  /// It may bear on code that has none of those names, as a using-directive or a macro's call does.
  bool HasHiddenEffect = false;
  /// It spans several #if branches or a namespace's brace, so the code around it needs it to parse.
  bool IsInseparable = false;
};

/// In the file's order. The heads and the closing braces of namespaces lie between them.
ArrayRef<TopLevelDeclaration> topLevelDeclarations(const SourceFile &File);

/// The one that holds \p T, or null.
const TopLevelDeclaration *topLevelDeclarationOf(const SourceFile &File, const Token &T);

/// Whether \p Bracket is none, or opens a namespace or an `extern "C"` block.
bool isNamespaceScope(const Token &Bracket);

} // namespace hipshift

#endif

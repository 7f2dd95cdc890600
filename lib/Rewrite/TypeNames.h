// Which words name certain types, and which variables have them, as far as the tokens show.

#ifndef HIPSHIFT_LIB_REWRITE_TYPENAMES_H
#define HIPSHIFT_LIB_REWRITE_TYPENAMES_H

#include "Context.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {

/// `float4` and its kin, also as `cuComplex` or the like.
bool isVectorType(const Token &T);

bool isVectorName(StringRef Word);

struct WordSet : llvm::DenseSet<HashedWord> {
  bool has(StringRef Word) const { return contains(HashedWord(Word)); }
};

/// The words that \p Types finds in the unit's files, and their typedefs, aliases and macros.
WordSet namesOfTypes(const Context &File, llvm::function_ref<TokenList(const SourceFile &)> Types);
WordSet namesOfTypes(const Context &File, std::initializer_list<StringRef> Types);
WordSet namesOfVectors(const Context &File);

/// The word that gives the type of the variable \p Name, in the nearest declaration before it.
const Token &declaredType(const Context &File, const Token &Name);

/// The variable that an operand such as `*p` or `a.b[i]` ends in, from its last token.
const Token &variableEndingAt(const Token &Last);

/// Whether \p Brace opens a list of values, and not a body or a block.
bool opensInitialiser(const Token &Brace);

} // namespace hipshift

#endif

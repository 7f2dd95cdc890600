// The words of the main file that may have to do with a type, going by spelling alone and erring
// towards too many. They tell a rule where to ask Clang, and never what the answer is.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_CANDIDATES_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_CANDIDATES_H

#include "Context.h"

namespace hipshift {

/// `float4` and its kin, also as `cuComplex` or the like.
bool isVectorType(const Token &T);

struct WordSet : llvm::DenseSet<HashedWord> {
  bool has(StringRef Word) const { return contains(HashedWord(Word)); }
};

/// Finds the words of one file that name the types in question.
using TypeFinder = ArrayRef<const Token *> (*)(const SourceFile &);

/// A TypeFinder that asks \p Find once for each file.
template <TokenList (*Find)(const SourceFile &)>
ArrayRef<const Token *> cached(const SourceFile &File) {
  return File.derived<Find>();
}

/// Those words in the unit's files, and their typedefs, aliases and macros.
WordSet namesOfTypes(const Context &Ctx, TypeFinder Types);
const WordSet &namesOfVectors(const Context &Ctx);

/// The same, and the variables, members and functions whose declarations have one of those words.
/// That takes in the main file's `auto` variables, and, if it names one of the types, whatever has
/// a template's parameter as its type.
WordSet namesWithTypes(const Context &Ctx, TypeFinder Types);

/// \p Types, and the names of the functions that have one as a parameter.
TokenList withTakers(const SourceFile &File, TokenList Types);

/// Whether the operand on either side of the binary operator \p Sign has one of \p Names.
bool hasOperandIn(const Token &Sign, const WordSet &Names);

} // namespace hipshift

#endif

// Clang's answers about the tokens that rules asked about, kept after the AST is gone.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_SEMANTICS_H
#define HIPSHIFT_LIB_REWRITE_SEMA_SEMANTICS_H

#include "Preprocessor/ReachedFile.h"
#include "Sema/Meaning.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

class Ast;

class Semantics {
public:
  /// Adds the answers of one parse for \p Wanted.
  void record(const Ast &Tree, ArrayRef<Place> Wanted);

  const Meaning &meaningOf(const Token &T) const;
  /// Of the innermost function around \p T, or around each expansion of the macro that holds it.
  Space spaceOf(const Token &T) const { return Spaces.lookup(&T); }

private:
  struct Answer {
    Meaning Known;
    bool HasType =
        false; ///< a template's pattern gives none, and leaves that to its instantiations
  };

  void add(const Token &T, const Meaning &New);
  void recordSpaces(const Ast &Tree, ArrayRef<Place> Wanted);

  llvm::DenseMap<const Token *, Answer> Meanings;
  llvm::DenseMap<const Token *, Space> Spaces;
  llvm::StringSet<> TypeNames;
};

} // namespace hipshift

#endif

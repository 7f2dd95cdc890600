// A small macro expander that remembers which tokens each word was made of.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_MACROEXPANDER_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_MACROEXPANDER_H

#include "hipshift/Rewrite/SourceFile.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"

#include <optional>

namespace hipshift {

/// One token of an expansion. It has several pieces if `##` made it.
struct Word {
  std::string Text;
  llvm::SmallVector<const Token *, 2> Pieces;
  bool FollowsBlank = true;
};

using WordList = std::vector<Word>;

Word wordOf(const Token &T);

/// A class that derives from it says which macros are expanded, and by which definitions.
class MacroExpander {
public:
  static constexpr unsigned MaxDepth = 64;

  virtual ~MacroExpander() = default;

  /// Nothing if the expansion is too large to look into.
  std::optional<WordList> expand(const WordList &Use);

private:
  /// Null for a word that stays as it is.
  virtual const Macro *definitionOf(const Word &Name) = 0;

  WordList substitute(const Macro &M, const std::vector<WordList> &Arguments);
  WordList expandAll(const WordList &In);

  llvm::StringSet<> Bombs; ///< the macros that have spent a budget on a short use
  std::vector<StringRef> Active;
  int Budget = 0; ///< in words
};

} // namespace hipshift

#endif

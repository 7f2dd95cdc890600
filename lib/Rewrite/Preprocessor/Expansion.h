// A small macro expander that remembers which tokens each pasted word was made of.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_EXPANSION_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_EXPANSION_H

#include "Preprocessor/Reach.h"

namespace hipshift {

/// One token of an expansion. It has several pieces if `##` made it.
struct Word {
  std::string Text;
  llvm::SmallVector<const Token *, 2> Pieces;
};

/// A use of a macro that pastes, and one thing that it expands to.
struct Expansion {
  const Token *First, *Last;
  std::vector<Word> Words;
  /// False where a macro on the way has a definition in each of several branches.
  bool IsTheOnlyOne;
};

/// The uses in \p File's code and in the bodies of its macros. Only macros that lead to a `##`, and
/// macros of one word, are expanded.
std::vector<Expansion> expandPastingMacros(const ReachedFile &File, const Reach &Files);

} // namespace hipshift

#endif

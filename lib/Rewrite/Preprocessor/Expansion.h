// What the macros that paste words expand to.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_EXPANSION_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_EXPANSION_H

#include "Preprocessor/MacroExpander.h"
#include "Preprocessor/Reach.h"

namespace hipshift {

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

// The texts that the preprocessor gives to PTX statements, where the main file expands them.
//
// A macro's port cannot know its uses in other files. So such a statement calls a specialisation of
// ptx::Statement that its text selects, and each file defines those that it needs.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_COMPOSEDPTX_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_COMPOSEDPTX_H

#include "Analysis/Asm/InlineAsm.h"

namespace hipshift {

struct ComposedPtx : AsmText {
  const Token *Use; ///< the statement's keyword, or the outermost macro
  /// The token at file scope before which it is defined.
  const Token *Anchor = &Token::none();
  std::optional<ptx::Translation> Ported;
  std::string Obstacle; ///< the instruction that keeps it from being ported
  /// Whether the macro has another definition, without PTX, which the build may take.
  bool HasFallback = false;

  /// The macro that keeps it from being defined twice.
  std::string guard() const { return fmt::format("HIPSHIFT_PTX_{:016X}", key()); }
};

/// Those that the file does not define yet, in order. Call it only after the Ownership stage.
const std::vector<ComposedPtx> &composedPtx(const Context &Ctx);

} // namespace hipshift

#endif

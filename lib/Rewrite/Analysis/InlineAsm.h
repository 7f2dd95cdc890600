// A file's asm statements that hold PTX, and what becomes of each.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_INLINEASM_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_INLINEASM_H

#include "Context.h"
#include "Ptx/Translation.h"

namespace hipshift {

struct AsmOperand {
  const Token *Constraint;
  const Token *Open; ///< the parenthesis around its expression
};

struct PtxStatement {
  const Token *Keyword, *Close;
  std::vector<AsmOperand> Operands;
  /// It has no instruction, and only keeps the optimiser from seeing through its operands.
  bool IsEmpty = false;
  bool IsComposed = false; ///< by the preprocessor, so that its text is not all in view
  std::optional<ptx::Translation> Ported;
  std::string Obstacle; ///< the instruction that keeps it from being ported
  /// The body in which a carry passes between this statement and others, or null.
  const Token *SharesCarryIn = nullptr;
};

/// Those whose keyword is editable, in order. Call it only after the Ownership stage.
std::vector<PtxStatement> findPtx(const Context &Ctx);

/// The keywords of those that may be empty. What they become depends on where they run.
std::vector<Place> emptyAsmStatements(const Context &Ctx);

} // namespace hipshift

#endif

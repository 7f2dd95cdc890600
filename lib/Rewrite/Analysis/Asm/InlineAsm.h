// A file's asm statements that hold PTX, and what becomes of each.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_INLINEASM_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_INLINEASM_H

#include "Analysis/Asm/AsmStatement.h"
#include "Context.h"

namespace hipshift {

struct PtxStatement : AsmStatement {
  /// It has no instruction, and only keeps the optimiser from seeing through its operands.
  bool IsEmpty = false;
  std::optional<ptx::Translation> Ported;
  /// No one translation serves all its texts, so it calls the one that its text selects.
  bool SelectsByText = false;
  std::string Obstacle; ///< the instruction that keeps it from being ported
  /// The registers that it shares with other statements, and the block that declares them.
  ptx::Registers Shared;
  const Token *Body = &Token::none();
};

/// Every asm statement of \p File, as the port of that file sees it if it is PTX.
std::vector<PtxStatement> planPtx(const Reach &Files, const ReachedFile &File, bool HasNativeWarps);

/// The main file's that are PTX and editable, in order. Call it only after the Ownership stage.
std::vector<PtxStatement> findPtx(const Context &Ctx);

/// The keywords of those that may be empty. What they become depends on where they run.
std::vector<Place> emptyAsmStatements(const Context &Ctx);

/// Whether \p Text starts with an instruction that no CPU has.
bool startsWithPtx(StringRef Text);

} // namespace hipshift

#endif

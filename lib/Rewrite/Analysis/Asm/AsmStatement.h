// Reads an asm statement: its operands, and each text that it may have.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_ASMSTATEMENT_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_ASMSTATEMENT_H

#include "Analysis/Asm/AsmText.h"

namespace hipshift {

struct AsmOperand {
  const Token *First; ///< of its constraint
  const Token *Open;  ///< the parenthesis around its expression
};

struct AsmStatement {
  const Token *Keyword, *Close;
  const Token *TextEnd; ///< the first colon, or Close
  std::vector<AsmOperand> Operands;
  bool HasOperandsInView = true;
  /// Whether anything but strings makes up its text and its constraints.
  bool IsComposed = false;
  /// Whether the build decides its text in a way that Forms cannot show, or by an #if inside it.
  bool DependsOnBuild = false;
  /// One for each way in which the preprocessor may go; never none.
  std::vector<AsmText> Forms;
};

/// Nothing if no statement starts at \p Keyword. \p KeepsNumbers is as for AsmExpander.
std::optional<AsmStatement> readAsm(const Reach &Files, Place Keyword, bool KeepsNumbers = true);

} // namespace hipshift

#endif

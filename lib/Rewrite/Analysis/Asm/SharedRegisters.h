// The registers that one asm statement declares and others use. They become variables at the start
// of the function.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_SHAREDREGISTERS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_SHAREDREGISTERS_H

#include "Analysis/Asm/AsmStatement.h"

namespace hipshift {

/// The body of the innermost function around \p T. In a macro that defines none, it is the macro's
/// outermost block. Otherwise it is none.
const Token &bodyAround(const SourceFile &File, const Token &T);

/// For each of the statements of one body, in order, those that it declares or may use. A register
/// that hides another, or has several types, is left out, and so its users are not ported.
std::vector<ptx::Registers> sharedRegisters(const SourceFile &File,
                                            ArrayRef<const AsmStatement *> Statements);

} // namespace hipshift

#endif

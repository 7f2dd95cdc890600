// Parses a unit with Clang, without the toolkit and without the machine's headers.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_PARSER_H
#define HIPSHIFT_LIB_REWRITE_SEMA_PARSER_H

#include "Sema/ParseInput.h"

namespace hipshift {

class Ast;

/// Parses the unit in as many configurations as it takes for each trigger to be in a branch that is
/// read, up to a limit, and calls \p Use for each. Returns false if the parser read only a part of
/// what they need.
bool parseCovering(const ParseInput &Input, llvm::function_ref<void(const Ast &)> Use);

} // namespace hipshift

#endif

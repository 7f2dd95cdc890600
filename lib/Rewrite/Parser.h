// Parses a unit with Clang, without the toolkit and without the machine's headers.

#ifndef HIPSHIFT_LIB_REWRITE_PARSER_H
#define HIPSHIFT_LIB_REWRITE_PARSER_H

#include "Context.h"

namespace hipshift {

class Ast;

/// Parses the unit in as many configurations as it takes for each of \p Wanted to be in a branch
/// that is read, up to a limit, and calls \p Use for each.
void parseCovering(const Context &File, ArrayRef<Place> Wanted,
                   llvm::function_ref<void(const Ast &)> Use);

} // namespace hipshift

#endif

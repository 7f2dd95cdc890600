// What stands in for the toolkit's and the standard library's headers in a parse.

#ifndef HIPSHIFT_LIB_REWRITE_PRELUDE_H
#define HIPSHIFT_LIB_REWRITE_PRELUDE_H

#include "Context.h"

namespace hipshift {

/// The fixed preludes, and a declaration from the tables for each CUDA name that the unit spells.
std::string preludeFor(const Context &File);

/// What is an integer in CUDA and a pointer in HIP is parsed as an integer of a width that nothing
/// else has. So it keeps its identity through `auto` and templates.
inline constexpr unsigned FirstHandleBits = 72;
unsigned bitsOfHandle(const Mapping &Row);

} // namespace hipshift

#endif

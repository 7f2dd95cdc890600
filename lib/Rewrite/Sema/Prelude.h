// What stands in for the toolkit's and the standard library's headers in a parse.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_PRELUDE_H
#define HIPSHIFT_LIB_REWRITE_SEMA_PRELUDE_H

#include "Sema/UnitSlice.h"

namespace hipshift {

/// What the slice needs of the files in Prelude/, and a declaration from the tables for each CUDA
/// name that it spells.
std::string preludeFor(const ParseInput &Input, const UnitSlice &Needed);

/// What is an integer in CUDA and a pointer in HIP is parsed as an integer of a width that nothing
/// else has. So it keeps its identity through `auto` and templates.
inline constexpr unsigned FirstHandleBits = 72;
unsigned bitsOfHandle(const Mapping &Row);

} // namespace hipshift

#endif

// A template library such as CUTLASS takes a second to parse for each file that reaches it, and
// without the standard library its types come out invalid. So the parser reads only a part of it.

#ifndef HIPSHIFT_LIB_REWRITE_PARSEBUDGET_H
#define HIPSHIFT_LIB_REWRITE_PARSEBUDGET_H

#include "Reach.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {

bool isParsedInPart(const Reach &Files);

/// The headers of which the parser is given only the directives.
llvm::DenseSet<const ReachedFile *> unparsedHeaders(const Reach &Files, ArrayRef<Place> Wanted);

} // namespace hipshift

#endif

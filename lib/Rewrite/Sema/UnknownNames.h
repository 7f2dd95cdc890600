// Clang drops an expression that has an undeclared name in it, and with it the arguments and the
// lambdas of a call. The parse lacks most libraries, so it gets a placeholder for each such name.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_UNKNOWNNAMES_H
#define HIPSHIFT_LIB_REWRITE_SEMA_UNKNOWNNAMES_H

#include "Preprocessor/ReachedFile.h"

#include "clang/Basic/SourceLocation.h"

namespace clang {
class Sema;
} // namespace clang

namespace hipshift {

/// From now on an undeclared qualifier is an empty namespace, and an undeclared value or function
/// is an expression of unknown type.
void supplyUnknownNames(clang::Sema &Actions,
                        std::function<const Token &(clang::SourceLocation)> TokenAt);

} // namespace hipshift

#endif

// What tells a declaration apart from its overloads once the file is ported.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_PORTEDSIGNATURE_H
#define HIPSHIFT_LIB_REWRITE_SEMA_PORTEDSIGNATURE_H

#include "Sema/Ast.h"

namespace hipshift {

struct Signatures {
  std::string InCuda;
  std::string InHip;
};

/// \p D is a function, or a specialisation of a class template.
Signatures signaturesOf(const clang::NamedDecl &D, const Ast &Tree);

} // namespace hipshift

#endif

// The code of a unit that the triggers are about, from which its slice is grown.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_ROOTS_H
#define HIPSHIFT_LIB_REWRITE_SEMA_ROOTS_H

#include "Sema/ParseInput.h"
#include "Syntax/Functions.h"

namespace hipshift {

struct Roots {
  /// The functions whose bodies the parser must read.
  llvm::DenseSet<const Function *> Bodies;
  /// Tokens whose declarations or macros it must read.
  std::vector<Place> Places;
};

/// What holds a trigger. What a template, a macro or an alias means depends on its uses, so where
/// one of those holds a trigger, its users count too.
Roots findRoots(const ParseInput &Input);

} // namespace hipshift

#endif

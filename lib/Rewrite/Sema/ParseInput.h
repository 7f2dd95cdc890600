// What a parse is made from.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_PARSEINPUT_H
#define HIPSHIFT_LIB_REWRITE_SEMA_PARSEINPUT_H

#include "Preprocessor/Reach.h"

namespace hipshift {

struct ParseInput {
  const Reach &Files;
  const Options &Settings;
  /// The names that are the project's own, and that the prelude must not declare.
  const llvm::DenseSet<const Mapping *> &UserDefined;
  /// The tokens that rules ask about, by file and then by offset.
  ArrayRef<Place> Triggers;
  /// Whether to parse also with each #if branch that gives an alias another type.
  bool WantsAlternatives = false;
};

} // namespace hipshift

#endif

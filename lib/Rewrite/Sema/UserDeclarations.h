// What the project itself declares under CUDA's names, in any branch.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_USERDECLARATIONS_H
#define HIPSHIFT_LIB_REWRITE_SEMA_USERDECLARATIONS_H

#include "Preprocessor/Reach.h"
#include "Syntax/Declarations.h"

#include "llvm/ADT/DenseMap.h"

namespace hipshift {

struct ReachedDeclaration : Declaration {
  const ReachedFile *File;
};

/// All that the unit declares under one CUDA name.
struct UserDeclarations {
  /// The name is the project's wherever the unit spells it.
  bool ReplacesCuda = false;
  /// A declaration at file scope repeats CUDA's, or stands in for it in a build without CUDA. It
  /// is renamed along with the uses.
  bool HasRedeclaration = false;
  /// `using ::name`, by which a qualified name can be CUDA's.
  bool IsReexported = false;
  /// A header that declares the name as its own, but that only some builds include.
  const ReachedFile *Stub = nullptr;
  /// Declarations that hide or overload CUDA's. Each use has to be resolved.
  std::vector<ReachedDeclaration> Shadowing;
};

using UserDeclarationMap = llvm::DenseMap<const Mapping *, UserDeclarations>;

UserDeclarationMap findUserDeclarations(const Reach &Files);

} // namespace hipshift

#endif

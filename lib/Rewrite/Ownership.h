// What the project declares under CUDA's names, as far as tokens show.

#ifndef HIPSHIFT_LIB_REWRITE_OWNERSHIP_H
#define HIPSHIFT_LIB_REWRITE_OWNERSHIP_H

#include "Declarations.h"
#include "Reach.h"

#include "llvm/ADT/DenseMap.h"

namespace hipshift {

struct ReachedDeclaration : Declaration {
  const ReachedFile *File;
};

/// All that the unit declares under one CUDA name.
struct Claims {
  /// The name is the project's wherever the unit spells it.
  bool OwnsName = false;
  /// A declaration at file scope repeats CUDA's, or stands in for it in a build without CUDA. It
  /// is renamed along with the uses.
  bool HasStandIn = false;
  /// `using ::name`, by which a qualified name can be CUDA's.
  bool IsReexported = false;
  /// A header that declares the name as its own, but that only some builds include.
  const ReachedFile *Stub = nullptr;
  /// Declarations that hide or overload CUDA's. Each use has to be resolved.
  std::vector<ReachedDeclaration> Rivals;
};

llvm::DenseMap<const Mapping *, Claims> findClaims(const Reach &Files);

} // namespace hipshift

#endif

// Names in the namespaces of CUB, Thrust, libcu++ and cooperative groups.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_SCOPES_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_SCOPES_H

#include "Context.h"

namespace hipshift {

/// A run of `a::b::c` in the main file.
struct ScopedName {
  struct Part {
    const Token *At;
    std::string Full; ///< up to here, as the tables spell it
  };

  std::vector<Part> Parts;
  /// Whether the file spells the namespace itself, and not an alias of it or nothing.
  bool IsSpeltOut = true;

  /// The part that is \p Full, such as "cub::WarpScan", or none.
  const Token &part(StringRef Full) const;
};

/// Looks through namespace aliases and using-directives in any file of the unit. Behind a
/// using-directive a name counts unless the unit seems to declare it.
ArrayRef<ScopedName> findScopedNames(const Context &Ctx);

} // namespace hipshift

#endif

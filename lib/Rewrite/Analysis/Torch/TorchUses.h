// The places where a file means one of the names in PyTorch's table.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_TORCH_TORCHUSES_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_TORCH_TORCHUSES_H

#include "Context.h"

#include "hipshift/Mappings/Torch.h"

namespace hipshift {

struct TorchUse {
  const TorchName *Row;
  const Token *First; ///< of its qualifiers, if it has any
  const Token *Name;
};

/// The editable ones. A name that may be the project's own is not among them.
std::vector<TorchUse> torchUses(const Context &Ctx);

/// The first token of `::a::b::Name`.
const Token &startOfQualifiedName(const Token &Name);

} // namespace hipshift

#endif

// Keeps std::min and std::max from PyTorch's hipify, which would make HIP's functions of them.

#include "Analysis/Torch/TorchUses.h"
#include "Preprocessor/TorchProfile.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class TorchMinMax : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    // An extension that is written for hipify counts on what it does.
    if (!Ctx.isOnlyForNvcc() || Ctx.profile().LeavesCudaMacrosUndefined ||
        !includesTorch(Ctx.reach()))
      return;
    for (const Token &T : each(Ctx.source().usesOfAny({"min", "max"})))
      if (qualifierOf(T).is("std") && T.next().is("(") && Ctx.isCuda(T) &&
          Ctx.isCuda(startOfQualifiedName(T)))
        Out.wrap(startOfQualifiedName(T), T, "(", ")");
  }
};

} // namespace

HIPSHIFT_RULE(TorchMinMax)

} // namespace hipshift

// Keeps PyTorch's warp size and warp functions at the 32 lanes that the rest of a port has.

#include "Analysis/Torch/TorchUses.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

/// Such a file was written for ROCm, or has been ported.
bool includesTorchForRocm(const Context &Ctx) {
  return llvm::any_of(Ctx.source().includes(), [&](const Include &I) {
    return isTorchHeader(I.path()) && I.path().contains("/hip/") &&
           Ctx.source().isUnconditional(I.Name->Branch);
  });
}

class TorchWarp : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.options().HasNativeWarps || includesTorchForRocm(Ctx))
      return;
    for (const TorchUse &Use : torchUses(Ctx))
      if (Use.Row->Treatment != "alias" && Ctx.isCuda(*Use.Name))
        port(Out, Use);
    for (const Token &T : each(Ctx.source().uses("getCurrentDeviceProperties")))
      if (const Token &Member = T.next().skip().next();
          qualifierOf(T).is("cuda") && Member.is("warpSize") && Ctx.isCuda(T))
        Out.replace(startOfQualifiedName(T), Member, "32");
  }

private:
  static void port(ChangeBuilder &Out, const TorchUse &Use) {
    const TorchName &Row = *Use.Row;
    const Token &Name = *Use.Name, &Open = Name.next();
    const bool IsCalled = Open.is("(") && Open.next().is(")");
    if (Use.First->previous().is("using"))
      return;
    if (Row.Treatment == "width" && (Row.isGlobal() || IsCalled))
      return Out.replace(*Use.First, IsCalled ? Open.next() : Name, Row.Port.str());
    if (Row.Treatment == "adapter") {
      Out.includes().needSupport("torch_warp.h", Name);
      return Out.replace(*Use.First, Name, fmt::format("hipshift::{}", Row.Port));
    }
    Out.report(Severity::Warning, Name,
               fmt::format("PyTorch's '{}' follows the wavefront, which may have 64 lanes, while "
                           "the port has warps of 32; write it with shuffles of width 32",
                           Row.Name));
  }
};

} // namespace

HIPSHIFT_RULE(TorchWarp)

} // namespace hipshift

// Includes the headers of PyTorch's build for ROCm, so that a port compiles whether or not
// PyTorch's hipify runs over it.

#include "Analysis/Torch/TorchUses.h"
#include "Rule.h"

namespace hipshift {
namespace {

class TorchInclude : public Rule {
public:
  Stage stage() const override { return Stage::Includes; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Include &I : Ctx.source().includes()) {
      const std::string Header = torchHeaderForRocm(I.path());
      if (Header.empty() || !Ctx.isEditable(*I.Name) || Ctx.main().findsProjectFile(I))
        continue;
      Out.replace(*I.Name,
                  fmt::format("{}{}{}", I.Name->Text.front(), Header, I.Name->Text.back()));
    }
    for (const TorchUse &Use : torchUses(Ctx))
      if (Use.Row->Treatment == "alias")
        Out.includes().needSupport("torch.h", *Use.Name);
  }
};

} // namespace

HIPSHIFT_RULE(TorchInclude)

} // namespace hipshift

// Supplies the overload of __ldg for at::Half that PyTorch has only for CUDA.

#include "Preprocessor/TorchProfile.h"
#include "Rule.h"

namespace hipshift {
namespace {

/// The type, its constants, and the macros that dispatch to it.
bool mayNameHalf(const Token &T) {
  return T.isAny({"Half", "kHalf", "kFloat16"}) ||
         (T.Text.starts_with("AT_DISPATCH") &&
          (T.Text.contains("HALF") || T.Text.contains("REDUCED")));
}

class TorchHalf : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const Reach &Files = Ctx.reach();
    if (!Files.anyUse({"__ldg"}) || !includesTorch(Files) ||
        llvm::none_of(Files.files(), [](const ReachedFile *File) {
          return !File->Source->where<mayNameHalf>().empty();
        }))
      return;
    // A header's template may get the type from this file.
    Files.anyUse({"__ldg"}, [&](Place Use) {
      if (const Token &At = Use.File->Includer ? *Use.File->entry()->Name : *Use.At; Ctx.isCuda(At))
        Out.includes().needSupport("torch_half.h", At);
      return false;
    });
  }
};

} // namespace

HIPSHIFT_RULE(TorchHalf)

} // namespace hipshift

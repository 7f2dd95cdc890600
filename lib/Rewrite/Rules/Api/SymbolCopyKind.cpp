// ROCm refuses the default kind in a copy to or from a symbol. It finds the real direction from the
// pointers whatever the kind, so the one that it accepts serves for device memory too.

#include "Analysis/Corrections.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class SymbolCopyKind : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames()) {
      const bool IsTo = T->isAny({"cudaMemcpyToSymbol", "cudaMemcpyToSymbolAsync"});
      if (!IsTo && !T->isAny({"cudaMemcpyFromSymbol", "cudaMemcpyFromSymbolAsync"}))
        continue;
      const auto Arguments = argumentsOf(T->next());
      if (!Arguments)
        continue;
      // A macro may stand for several arguments, so the constant counts in any place.
      bool HasConstant = false;
      for (const Token &Part : ArrayRef(&T->next(), &T->next().match())) {
        if (&calleeAround(Part) != T || !Part.Row || !Part.Text.starts_with("cudaMemcpy"))
          continue;
        HasConstant = true;
        if (Part.is("cudaMemcpyDefault") && Ctx.cudaRow(Part))
          Out.replace(Part, IsTo ? "hipMemcpyHostToDevice" : "hipMemcpyDeviceToHost");
      }
      if (Arguments->size() < 5 || !isPlainCall(*T) || !expectsCudaResults(Ctx, *T))
        continue;
      const auto [First, Last] = (*Arguments)[4];
      if ((First == Last && HasConstant) || First->is("__VA_ARGS__") || Last->is("...") ||
          First->Text.starts_with("hipshift_kind"))
        continue;
      Out.includes().needSupport("symbol_kind.h", *T);
      Out.wrap(*First, *Last, IsTo ? "hipshift_kindToSymbol(" : "hipshift_kindFromSymbol(", ")");
    }
  }
};

} // namespace

HIPSHIFT_RULE(SymbolCopyKind)

} // namespace hipshift

// Reports the inline PTX that has no translation.

#include "Analysis/Asm/ComposedPtx.h"
#include "Rule.h"

namespace hipshift {
namespace {

StringRef adviceFor(StringRef Instruction, bool IsWhole) {
  const StringRef Stem = Instruction.split('.').first;
  if (Stem == "wgmma" || Stem == "tcgen05")
    return "AMD's matrix instructions have other shapes, which rocWMMA wraps";
  if (llvm::is_contained({"mma", "wmma", "ldmatrix", "stmatrix"}, Stem))
    return "this form is not ported; use nvcuda::wmma or mma.sync.m16n8k16, which are, or rocWMMA";
  if (Stem == "cp" || Stem == "mbarrier")
    return "copy with plain loads and stores, and wait with __syncthreads()";
  return IsWhole ? "write it in C++"
                 : "the preprocessor puts it together, so write it out, or in C++";
}

void reportObstacle(ChangeBuilder &Out, const Token &At, StringRef Instruction, bool IsWhole,
                    Severity Level = Severity::Error) {
  Out.report(Level, At,
             fmt::format("the inline PTX '{}' does not compile for AMD GPUs; {}", Instruction,
                         adviceFor(Instruction, IsWhole)));
}

/// Releases with support headers up to version 3 kept the carry in a variable of the function.
bool hasEarlierCarries(const Context &Ctx) {
  return Ctx.reach().anyUse({"ptx_carry"}, [](Place Use) { return Use.At->next().is(")"); });
}

class PtxUnsupported : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override { return emptyAsmStatements(Ctx); }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const ComposedPtx &Form : composedPtx(Ctx))
      if (!Form.Ported)
        reportObstacle(Out, *Form.Use, Form.Obstacle, Form.IsWhole,
                       Form.HasFallback ? Severity::Warning : Severity::Error);
    for (const PtxStatement &S : findPtx(Ctx)) {
      if (!S.Obstacle.empty())
        reportObstacle(Out, *S.Keyword, S.Obstacle, S.Forms.front().IsWhole);
      else if (S.Ported && S.Ported->TakesCarry && hasEarlierCarries(Ctx))
        Out.report(Severity::Error, *S.Keyword,
                   "this PTX takes a carry, which code from an earlier port does not pass on; "
                   "remove each argument 'ptx_carry' there, and include hipshift/ptx_carry.h");
      else if (S.IsEmpty && !S.Operands.empty() && !runsOnlyOnDevice(Ctx.spaceOf(*S.Keyword)))
        Out.report(Ctx.spaceOf(*S.Keyword) == Space::Unknown ? Severity::Warning : Severity::Error,
                   *S.Keyword,
                   "on AMD GPUs an operand's constraint must be \"v\", which the host refuses; "
                   "choose by __HIP_DEVICE_COMPILE__");
    }
  }
};

} // namespace

HIPSHIFT_RULE(PtxUnsupported)

} // namespace hipshift

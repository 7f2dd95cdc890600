// Keeps the body of a function that is only for newer GPUs than a port stands for.

#include "Analysis/DeviceCode.h"
#include "Analysis/Guards.h"
#include "Rule.h"

namespace hipshift {
namespace {

class EmptyKernel : public Rule {
public:
  Stage stage() const override { return Stage::Guards; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    for (const auto &[Index, B] : llvm::enumerate(Branches)) {
      const BranchState &State = Ctx.main().States[Index];
      if (!Index || B.First != Index || State.IsHandPorted)
        continue;
      const BranchState &Outer = Ctx.main().States[B.Parent];
      const bool IsForNewer = State.TakenOnDevice == Truth::False &&
                              Outer.TakenOnDevice != Truth::False && asksForNewer(Ctx, B);
      if (!IsForNewer && !(State.IsRuledOut && !Outer.IsRuledOut && asksForFeature(Ctx, B)))
        continue;
      const Branch &Last = B.Next ? Branches[B.Next] : B;
      if (!Last.Close || Last.Next || isStub(B) || (B.Next && !isStub(Last)))
        continue;
      const Function &Around = functionAround(Ctx.source(), B.Open->Scope->next());
      const Space Where = writtenSpace(Ctx.reach(), *Around.First, *Around.Body);
      if (runsOnlyOnDevice(Where) && Around.Body + 1 == B.Open->Tokens.begin() &&
          &Around.Body->match() == Last.Close->Tokens.end() &&
          (IsForNewer || Where == Space::Kernel))
        keep(Ctx, Out, B, Around, IsForNewer);
    }
  }

private:
  static bool asksForNewer(const Context &Ctx, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return T.is("__CUDA_ARCH__") && Ctx.isCuda(T) && T.next().isAny({">=", ">", "=="});
    });
  }

  /// A macro that the project or nvcc defines for some GPUs, and not one of the user's flags.
  static bool asksForFeature(const Context &Ctx, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return Ctx.isCuda(T) && !Ctx.options().Macros.contains(T.Text.str()) &&
             (T.Text.starts_with("__CUDA_ARCH_") || !Ctx.reach().macros(T.Text).empty());
    });
  }

  /// Only a test of the architecture is made true for HIP. Other code may depend on a feature
  /// macro.
  void keep(const Context &Ctx, ChangeBuilder &Out, const Branch &B, const Function &Around,
            bool MayOpen) {
    if (!Unportable)
      Unportable.emplace(Ctx);
    if (const StringRef Obstacle = Unportable->firstIn(B, Out); !Obstacle.empty())
      Out.report(Severity::Error, *Around.Name,
                 fmt::format("this function would do nothing on AMD GPUs, as its body needs '{}'",
                             Obstacle));
    else if (MayOpen)
      decideForHip(Out, *B.Open, true);
  }

  std::optional<Obstacles> Unportable;
};

} // namespace

HIPSHIFT_RULE(EmptyKernel)

} // namespace hipshift

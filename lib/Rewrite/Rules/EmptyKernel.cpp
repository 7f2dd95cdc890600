// Keeps the body of a function that is only for newer GPUs than a port stands for.

#include "Functions.h"
#include "Guards.h"
#include "Rule.h"

namespace hipshift {
namespace {

class EmptyKernel : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    const ArrayRef<Branch> Branches = File.source().branches();
    for (const auto &[Index, B] : llvm::enumerate(Branches)) {
      const BranchState &State = File.main().States[Index];
      if (!Index || B.First != Index || State.IsHandPorted)
        continue;
      const BranchState &Outer = File.main().States[B.Parent];
      const bool IsForNewer = State.TakenOnDevice == Truth::False &&
                              Outer.TakenOnDevice != Truth::False && asksForNewer(File, B);
      if (!IsForNewer && !(State.IsRuledOut && !Outer.IsRuledOut && asksForFeature(File, B)))
        continue;
      const Branch &Last = B.Next ? Branches[B.Next] : B;
      if (!Last.Close || Last.Next || isStub(B) || (B.Next && !isStub(Last)))
        continue;
      const Function Around = functionAround(File, B.Open->Scope->next());
      if (Around.isOnlyOnDevice() && Around.Body + 1 == B.Open->Tokens.begin() &&
          &Around.Body->match() == Last.Close->Tokens.end() && (IsForNewer || Around.IsKernel))
        keep(File, B, Around, IsForNewer);
    }
  }

private:
  static bool asksForNewer(const Context &File, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return T.is("__CUDA_ARCH__") && File.isCuda(T) && T.next().isAny({">=", ">", "=="});
    });
  }

  /// A macro that the project or nvcc defines for some GPUs, and not one of the user's flags.
  static bool asksForFeature(const Context &File, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return File.isCuda(T) && !File.options().Macros.contains(T.Text.str()) &&
             (T.Text.starts_with("__CUDA_ARCH_") || !File.reach().macros(T.Text).empty());
    });
  }

  /// Other code may depend on a feature's macro, so only a test of the architecture is opened.
  static void keep(Context &File, const Branch &B, const Function &Around, bool MayOpen) {
    if (const std::string Obstacle = obstacleIn(File, B, findPtx(File)); !Obstacle.empty())
      File.report(Severity::Error, *Around.Name,
                  fmt::format("this function would do nothing on AMD GPUs, as its body needs '{}'",
                              Obstacle));
    else if (MayOpen)
      decideForHip(File, *B.Open, true);
  }
};

} // namespace

HIPSHIFT_RULE(EmptyKernel)

} // namespace hipshift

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
      if (!Index || B.First != Index || State.TakenOnDevice != Truth::False || State.IsHandPorted ||
          File.main().States[B.Parent].TakenOnDevice == Truth::False || !asksForNewer(File, B))
        continue;
      const Branch &Last = B.Next ? Branches[B.Next] : B;
      if (!Last.Close || Last.Next || isStub(B) || (B.Next && !isStub(Last)))
        continue;
      const Function Around = functionAround(File, B.Open->Scope->next());
      if (Around.isOnlyOnDevice() && Around.Body + 1 == B.Open->Tokens.begin() &&
          &Around.Body->match() == Last.Close->Tokens.end())
        keep(File, B, Around);
    }
  }

private:
  static bool asksForNewer(const Context &File, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return T.is("__CUDA_ARCH__") && File.isCuda(T) && T.next().isAny({">=", ">", "=="});
    });
  }

  static void keep(Context &File, const Branch &B, const Function &Around) {
    const std::string Obstacle = obstacleIn(File, B, findPtx(File));
    if (Obstacle.empty())
      return decideForHip(File, *B.Open, true);
    File.report(Severity::Error, *Around.Name,
                fmt::format("this function would do nothing on AMD GPUs, as its body needs '{}'",
                            Obstacle));
  }
};

} // namespace

HIPSHIFT_RULE(EmptyKernel)

} // namespace hipshift

// Reports a barrier that only some threads of a block reach.

#include "Divergence.h"
#include "Rule.h"

namespace hipshift {
namespace {

bool isBarrier(const Token &T) { return T.Text.starts_with("__syncthreads") && T.next().is("("); }

class DivergentBarrier : public Rule {
public:
  void run(Context &File) override {
    const auto IsName = [](StringRef Word) { return Word.starts_with("__syncthreads"); };
    if (File.isHipFile() || File.source().usesIf(IsName).empty())
      return;
    for (const Function &F : deviceFunctions(File)) {
      if (llvm::none_of(F.tokens(), isBarrier))
        continue;
      const Divergence Threads(F);
      llvm::DenseSet<const Token *> Said;
      for (const Token &T : F.tokens())
        if (const Token &Condition =
                isBarrier(T) && File.isCuda(T) ? Threads.conditionOver(T) : Token::none();
            Condition && Said.insert(&Condition).second)
          File.report(Severity::Warning, T,
                      "only some threads reach this barrier; if two warps of one 64-lane wavefront "
                      "differ in that, the block may hang or run on too early");
    }
  }
};

} // namespace

HIPSHIFT_RULE(DivergentBarrier)

} // namespace hipshift

// Warns that hipRAND's numbers are not cuRAND's.

#include "Rule.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {
namespace {

class RandomStream : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    llvm::DenseSet<const Mapping *> Said;
    for (const Token *T : Ctx.cudaNames())
      if (T->Row->traits().IsRandom && !T->Row->Hip.empty() && Said.insert(T->Row).second)
        Out.report(
            Severity::Warning, *T,
            fmt::format(
                "'{}' gives other numbers than '{}' for the same seed, though from the same "
                "distribution; regenerate any expected results that depend on the exact numbers",
                T->Row->Hip, T->Text));
  }
};

} // namespace

HIPSHIFT_RULE(RandomStream)

} // namespace hipshift

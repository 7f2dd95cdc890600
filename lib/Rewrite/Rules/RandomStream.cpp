// Warns that hipRAND's numbers are not cuRAND's.

#include "Rule.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {
namespace {

class RandomStream : public Rule {
public:
  void run(Context &File) override {
    llvm::DenseSet<const Mapping *> Said;
    for (const Token *T : File.cudaNames())
      if (T->Row->has("random") && !T->Row->Hip.empty() && Said.insert(T->Row).second)
        File.report(Severity::Warning, *T,
                    fmt::format("'{}' gives other numbers than '{}' for the same seed, from the "
                                "same distribution",
                                T->Row->Hip, T->Text));
  }
};

} // namespace

HIPSHIFT_RULE(RandomStream)

} // namespace hipshift

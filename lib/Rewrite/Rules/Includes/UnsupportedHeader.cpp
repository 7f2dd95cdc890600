// Reports a toolkit header for which ROCm has nothing.

#include "Rule.h"

namespace hipshift {
namespace {

class UnsupportedHeader : public Rule {
public:
  Stage stage() const override { return Stage::Includes; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Include &I : Ctx.source().includes()) {
      const Mapping *Row = Ctx.main().toolkitHeader(I);
      if (Row && !Row->isPortable() && !I.Line->isCondition() && Ctx.isEditable(*I.Name))
        Out.report(Severity::Error, *I.Name,
                   withAdvice(fmt::format("'{}' has no HIP counterpart", I.path()), Row->Advice));
    }
  }
};

} // namespace

HIPSHIFT_RULE(UnsupportedHeader)

} // namespace hipshift

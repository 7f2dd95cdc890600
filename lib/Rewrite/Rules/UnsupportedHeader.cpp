// Reports a toolkit header for which ROCm has nothing.

#include "Rule.h"

namespace hipshift {
namespace {

class UnsupportedHeader : public Rule {
public:
  Stage stage() const override { return Stage::Includes; }

  void run(Context &File) override {
    for (const Include &I : File.source().includes()) {
      const Mapping *Row = File.main().toolkitHeader(I);
      if (Row && !Row->isPortable() && !I.Line->isCondition() && File.isOpen(*I.Name))
        File.report(Severity::Error, *I.Name,
                    withAdvice(fmt::format("'{}' has no HIP counterpart", I.path()), Row->Advice));
    }
  }
};

} // namespace

HIPSHIFT_RULE(UnsupportedHeader)

} // namespace hipshift

// Reports the CUDA names that no other rule could port.

#include "Rule.h"

namespace hipshift {
namespace {

class UnsupportedName : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(Context &File) override {
    for (const Token *T : File.cudaNames()) {
      // A macro that stays undefined is what the code is testing for.
      if (T->Row->Kind == NameKind::Guard || isTestedForDefinition(*T))
        continue;
      // Some device functions have names as plain as `umin`.
      const bool MayBeAnotherLibrarys = T->Row->Kind == NameKind::Function &&
                                        !T->Text.starts_with("cu") && !T->next().isAny({"(", "<"});
      if (MayBeAnotherLibrarys)
        continue;
      const StringRef Advice = T->Row->Advice;
      File.report(Severity::Error, *T,
                  fmt::format("'{}' has no HIP counterpart{}{}{}", T->Text,
                              T->Row->adapter() ? " in C" : "", Advice.empty() ? "" : "; ", Advice));
    }
  }
};

} // namespace

HIPSHIFT_RULE(UnsupportedName)

} // namespace hipshift

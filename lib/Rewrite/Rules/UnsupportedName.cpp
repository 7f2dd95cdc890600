// Reports the CUDA names that no other rule could port.

#include "Helpers.h"
#include "Rule.h"
#include "Variables.h"

namespace hipshift {
namespace {

class UnsupportedName : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(Context &File) override {
    if (llvm::any_of(File.source().tableNames(),
                     [](const Token *T) { return T->Row->has("lacks"); }))
      reportMembers(File);
    for (const Token *T : File.cudaNames()) {
      if (!mustExist(*T))
        continue;
      File.report(Severity::Error, *T,
                  withAdvice(fmt::format("'{}' has no {} counterpart{}", T->Text,
                                         T->Row->has("hip-only") ? "direct" : "HIP",
                                         T->Row->isPortable() ? " in C" : ""),
                             T->Row->Advice));
    }
  }

private:
  /// `variable.member`, where the variable's type is one of HIP's structs that lacks the member.
  static void reportMembers(Context &File) {
    Variables Seen(File);
    for (const Token &T : File.source().tokens()) {
      Seen.note(T);
      if (!T.previous().isAny({".", "->"}) || !File.isOpen(T))
        continue;
      if (const Mapping *Row = Seen.typeOf(T.previous().previous());
          Row && Row->lists("lacks", T.Text))
        File.report(Severity::Error, T, fmt::format("'{}' has no member '{}'", Row->Hip, T.Text));
    }
  }
};

} // namespace

HIPSHIFT_RULE(UnsupportedName)

} // namespace hipshift

// Reports the CUDA names that no other rule could port.

#include "Rule.h"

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
                              T->Row->isPortable() ? " in C" : "", Advice.empty() ? "" : "; ",
                              Advice));
    }
  }

private:
  /// `variable.member`, where the variable's type is one of HIP's structs that lacks the member.
  static void reportMembers(Context &File) {
    llvm::StringMap<const Mapping *> Variables;
    for (const Token &T : File.source().tokens()) {
      const Token *Type = &T.previous();
      while (Type->isAny({"*", "&", "const"}))
        Type = &Type->previous();
      if (T.isIdentifier() && Type->isIdentifier() && !Type->isAny({"return", "else"}))
        Variables[T.Text] = Type->Row && !File.isDisowned(*Type->Row) ? Type->Row : nullptr;
      if (!T.previous().isAny({".", "->"}) || !File.isOpen(T))
        continue;
      if (const Mapping *Row = Variables.lookup(T.previous().previous().Text);
          Row && Row->lists("lacks", T.Text))
        File.report(Severity::Error, T, fmt::format("'{}' has no member '{}'", Row->Hip, T.Text));
    }
  }
};

} // namespace

HIPSHIFT_RULE(UnsupportedName)

} // namespace hipshift

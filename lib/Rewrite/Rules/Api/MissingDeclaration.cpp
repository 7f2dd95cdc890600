// Declares the enums, constants and types that HIP lacks, so that only what needs them is an error.

#include "Analysis/Helpers.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/DeclaredUses.h"

namespace hipshift {
namespace {

/// Whether \p T is the `Enum` of `Enum::constant`, and the constant gets a declaration.
bool qualifiesDeclared(const Context &Ctx, const Token &T) {
  const Token &Member = T.next().next();
  return T.next().is("::") && Ctx.cudaRow(Member) && declarationFor(Ctx.source(), Member);
}

class MissingDeclaration : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames()) {
      const DeclaredName *Declared = declarationFor(Ctx.source(), *T);
      if (!Declared || !mustExist(*T) || T->previous().isAny({"define", "undef"}) ||
          qualifiesDeclared(Ctx, *T))
        continue;
      // The header may declare an enum as an integer, and a constant outside its enum.
      const Token &Scope = qualifierOf(*T);
      const Token &First = T->previous().is("enum") ? T->previous() : Scope.Row ? Scope : *T;
      Out.replace(Ctx.isEditable(First) ? First : *T, *T, (DeclaredPrefix + T->Text).str());
      Out.includes().needSupport(Declared->Header, *T);
      if (T->Row->isType())
        continue;
      if ((Declared->ExtendsHipEnum || T->Row->Kind == NameKind::Macro) && !Declared->IsHarmless &&
          !isOnlyCompared(*T))
        Out.report(
            Severity::Warning, *T,
            withAdvice(
                fmt::format(
                    "HIP has no counterpart of '{}', so the port only declares it; make sure that "
                    "this value never reaches a HIP function, which would reject it",
                    T->Text),
                T->Row->Advice),
            Folding::IfRepeated);
    }
  }
};

} // namespace

HIPSHIFT_RULE(MissingDeclaration)

} // namespace hipshift

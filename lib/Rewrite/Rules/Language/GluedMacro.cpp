// Parts a string from the macro after it, which Clang would take for a suffix.

#include "Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

class GluedMacro : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const Language Lang = Ctx.options().Lang;
    if (Lang == Language::C || Lang == Language::Cxx)
      return;
    for (const Token &T : each(Ctx.source().literals())) {
      const size_t Quote = T.Text.rfind('"');
      if (Quote == StringRef::npos || T.Text.ends_with("'") || T.End - T.Offset != T.Text.size())
        continue;
      const bool IsGlued =
          Quote + 1 == T.Text.size() && T.next().isIdentifier() && T.next().Offset == T.End;
      const StringRef Suffix = IsGlued ? T.next().Text : T.Text.substr(Quote + 1);
      const Macro *Around = Suffix.empty() ? nullptr : Ctx.source().macroOf(T);
      const bool IsMacro = Suffix.starts_with("PRI") || Suffix.starts_with("SCN") ||
                           Suffix.starts_with("__") || !Ctx.reach().macros(Suffix).empty() ||
                           (Around && Around->hasParameter(Suffix));
      if (IsMacro && Ctx.isCuda(T) && !T.previous().is("operator"))
        Out.replace(T,
                    fmt::format("{} {}", T.Text.take_front(Quote + 1), T.Text.substr(Quote + 1)));
    }
  }
};

} // namespace

HIPSHIFT_RULE(GluedMacro)

} // namespace hipshift

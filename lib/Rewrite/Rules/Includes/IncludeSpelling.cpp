// Spells an include that only Windows would find as every system finds it.

#include "Rule.h"

namespace hipshift {
namespace {

class IncludeSpelling : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Include &I : Ctx.source().includes()) {
      const StringRef Path = Ctx.unit().Files.front().spellingOf(I);
      if (Path != I.spelling() && Ctx.isEditable(*I.Name) && !Ctx.isHipFile())
        Out.replace(*I.Name,
                    fmt::format("{}{}{}", I.Name->Text.front(), Path, I.Name->Text.back()));
    }
  }
};

} // namespace

HIPSHIFT_RULE(IncludeSpelling)

} // namespace hipshift

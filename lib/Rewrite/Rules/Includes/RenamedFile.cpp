// Follows --extension into the includes that name a .cu file.

#include "Rule.h"

namespace hipshift {
namespace {

class RenamedFile : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const StringRef Extension = Ctx.options().Extension;
    if (Extension.empty())
      return;
    // In every branch and region: the file is gone for NVIDIA's build too.
    for (const Include &I : Ctx.source().includes()) {
      const int32_t Target = Ctx.main().targetOf(I);
      if (I.path().ends_with_insensitive(".cu") &&
          (Target == Unit::Unresolved || !Ctx.unit().Files[Target].IsExcluded))
        Out.replace(*I.Name, fmt::format("{}{}{}{}", I.Name->Text.front(),
                                         Ctx.unit().Files.front().spellingOf(I).drop_back(2),
                                         Extension, I.Name->Text.back()));
    }
    for (const Token &T : Ctx.source().tokens())
      if (T.Kind == TokenKind::Literal && T.Text.ends_with_insensitive(".cu\"") &&
          T.Text.size() > 5 && Ctx.isEditable(T))
        Out.report(Severity::Warning, T,
                   fmt::format("if this string names a file of the project, that file now ends in "
                               "'.{}'; change the string to match",
                               Extension));
  }
};

} // namespace

HIPSHIFT_RULE(RenamedFile)

} // namespace hipshift

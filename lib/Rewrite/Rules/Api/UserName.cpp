// The names that a mapping file adds or turns off.

#include "Rule.h"

namespace hipshift {
namespace {

class UserName : public Rule {
public:
  Stage stage() const override { return Stage::Ownership; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (!Ctx.tables().hasVerbatim())
      return;
    for (const Token &T : Ctx.source().tokens()) {
      const Mapping *Row =
          T.isIdentifier() && Ctx.isEditable(T) ? Ctx.tables().verbatim(T.Text) : nullptr;
      if (Row && Row->Hip.empty())
        Out.report(Severity::Error, T,
                   withAdvice(fmt::format("'{}' has no HIP counterpart", T.Text), Row->Advice));
      else if (Row)
        Out.replace(T, Row->Hip.str());
    }
  }
};

} // namespace

HIPSHIFT_RULE(UserName)

} // namespace hipshift

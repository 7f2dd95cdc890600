// The names that a mapping file adds or turns off.

#include "Rule.h"

namespace hipshift {
namespace {

class UserName : public Rule {
public:
  Stage stage() const override { return Stage::Meaning; }

  void run(Context &File) override {
    if (!File.tables().hasVerbatim())
      return;
    for (const Token &T : File.source().tokens()) {
      const Mapping *Row =
          T.isIdentifier() && File.isOpen(T) ? File.tables().verbatim(T.Text) : nullptr;
      if (Row && Row->Hip.empty())
        File.report(Severity::Error, T,
                    withAdvice(fmt::format("'{}' has no HIP counterpart", T.Text), Row->Advice));
      else if (Row)
        File.replace(T, Row->Hip.str());
    }
  }
};

} // namespace

HIPSHIFT_RULE(UserName)

} // namespace hipshift

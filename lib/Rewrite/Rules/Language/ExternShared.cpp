// Dynamic shared memory is an array without a size to Clang.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

class ExternShared : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(Ctx.source().uses("__shared__"))) {
      if (!Ctx.isCuda(T))
        continue;
      const Token *End = &T;
      while (*End && !End->isAny({";", "[", "=", "{"}))
        End = &End->skip();
      if (!*End || llvm::none_of(upTo(&startOfStatement(T), End),
                                 [](const Token &Word) { return Word.is("extern"); }))
        continue;
      if (End->is(";") && End->previous().isIdentifier() && !T.inDirective())
        Out.report(Severity::Error, End->previous(),
                   "Clang accepts dynamic shared memory only as an array; declare an array with "
                   "[], and take a pointer into it");
      else if (End->is("[") && End->match() && !End->next().is("]") &&
               Ctx.isEditable(End->next()) && !Out.hasClaimed(End->next()))
        Out.replace(End->next(), End->match().previous(), "");
    }
  }
};

} // namespace

HIPSHIFT_RULE(ExternShared)

} // namespace hipshift

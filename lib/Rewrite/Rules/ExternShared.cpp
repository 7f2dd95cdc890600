// Dynamic shared memory is an array without a size to Clang.

#include "Declarations.h"
#include "Ranges.h"
#include "Rule.h"

namespace hipshift {
namespace {

class ExternShared : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T : each(File.source().uses("__shared__"))) {
      if (!File.isCuda(T))
        continue;
      const Token *End = &T;
      while (*End && !End->isAny({";", "[", "=", "{"}))
        End = &End->skip();
      if (!*End || llvm::none_of(upTo(&startOfStatement(T), End),
                                 [](const Token &Word) { return Word.is("extern"); }))
        continue;
      if (End->is(";") && End->previous().isIdentifier() && !T.inDirective())
        File.report(Severity::Error, End->previous(),
                    "Clang takes dynamic shared memory only as an array; declare it with [], and "
                    "point into that");
      else if (End->is("[") && End->match() && !End->next().is("]") && File.isOpen(End->next()))
        File.replace(End->next(), End->match().previous(), "");
    }
  }
};

} // namespace

HIPSHIFT_RULE(ExternShared)

} // namespace hipshift

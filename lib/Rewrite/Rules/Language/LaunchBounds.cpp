// Keeps of a kernel's bounds the one that means the same in HIP: its most threads.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

class LaunchBounds : public Rule {
public:
  Stage stage() const override { return Stage::Clauses; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(Ctx.source().usesOfAny({"__launch_bounds__", "__maxnreg__"}))) {
      if (!Ctx.isCuda(T) || Out.hasClaimed(T) || T.previous().is("define"))
        continue;
      const auto Bounds = argumentsOf(T.next());
      if (!Bounds || Bounds->empty() ||
          llvm::any_of(upTo(&T, &T.next().match()),
                       [&](const Token &Part) { return Part.Directive != T.Directive; }))
        continue;
      if (T.is("__maxnreg__")) {
        Out.remove(T, T.next().match());
        continue;
      }
      const auto [First, Last] = Bounds->front();
      // HIP's is a macro, which would split a template's arguments.
      if (llvm::any_of(upTo(First, Last), [&](const Token &Part) {
            return Part.is(",") && &Part.parent() == &T.next();
          }))
        Out.wrap(*First, *Last, "(", ")");
      if (Bounds->size() > 1)
        Out.replace({Last->End, T.next().match().Offset}, "");
    }
  }
};

} // namespace

HIPSHIFT_RULE(LaunchBounds)

} // namespace hipshift

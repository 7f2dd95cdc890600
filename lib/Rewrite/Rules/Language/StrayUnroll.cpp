// Removes a `#pragma unroll` that no loop follows. nvcc ignores it, and Clang refuses it.

#include "Rule.h"

namespace hipshift {
namespace {

class StrayUnroll : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const ArrayRef<Token> All = Ctx.source().tokens();
    for (const Directive &Line : Ctx.source().directives()) {
      if (!isUnroll(Line) || !Ctx.isCuda(Line.Tokens.front()) || Line.Tokens.end() == All.end())
        continue;
      const Token &Next = *Line.Tokens.end();
      // Another directive may lead to a loop, and a macro may be one.
      const bool MayLoop = Next.inDirective()
                               ? !isUnroll(*Ctx.source().directiveOf(Next))
                               : Next.isAny({"for", "while", "do"}) ||
                                     !Ctx.reach().macros(Next.Text).empty() ||
                                     (Next.isIdentifier() && Next.next().is("(") &&
                                      Next.next().skip().is("{") && !Next.isAny({"if", "switch"}));
      if (!MayLoop)
        Out.remove(Line.Tokens.front(), Line.Tokens.back());
    }
  }

private:
  static bool isUnroll(const Directive &Line) {
    return Line.Name == "pragma" && !Line.operands().empty() &&
           Line.operands().front().is("unroll");
  }
};

} // namespace

HIPSHIFT_RULE(StrayUnroll)

} // namespace hipshift

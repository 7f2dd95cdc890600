// Puts `a < b < c` in parentheses, without which Clang refuses it.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Angles.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

bool orders(const Token &T) { return T.isAny({"<", "<=", ">", ">="}); }

/// Whether another comparison follows the operand after \p Sign, and neither is a template's.
bool mayStartChain(const Token &Sign) {
  const Token *T = &Sign.next();
  while (T->isIdentifier() || T->Kind == TokenKind::Number ||
         T->isAny({"(", "[", ".", "->", "+", "-", "*", "/"})) {
    if (T->isIdentifier() && T->next().isIdentifier())
      return false;
    T = &T->skip();
  }
  if (T == &Sign.next() || !orders(*T) || T->Text[0] != Sign.Text[0])
    return false;
  const auto IsAngle = [](const Token &Each) {
    return Each.is("<") ? Each.previous().isIdentifier() && closingAngle(Each)
                        : Each.is(">") && openingAngle(Each);
  };
  return !IsAngle(Sign) && !IsAngle(*T);
}

class ChainedComparison : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    if (Ctx.options().Lang != Language::C && Ctx.options().Lang != Language::Cxx)
      for (const Token &T : Ctx.source().tokens())
        if (T.Kind == TokenKind::Punctuator && orders(T) && T.parent() && !T.inDirective() &&
            mayStartChain(T) && Ctx.isCuda(T))
          Signs.push_back(&T);
    return Ctx.places(Signs);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    if (Signs.empty())
      return;
    Tree.forEach<BinaryOperator>(binaryOperator(), [&](const BinaryOperator &Outer) {
      const auto *Inner = dyn_cast<BinaryOperator>(Outer.getLHS()->IgnoreImpCasts());
      if (!Outer.isRelationalOp() || !Inner || !Inner->isRelationalOp())
        return;
      const Token &Sign = Tree.tokenAt(Inner->getOperatorLoc());
      if (const auto Tokens = Tree.tokensOf(Inner->getSourceRange());
          Tokens.first && llvm::is_contained(Signs, &Sign))
        Chains[&Sign] = Tokens;
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Sign, Tokens] : Chains) {
      if (!Ctx.isCuda(*Sign))
        continue;
      Out.wrap(*Tokens.first, *Tokens.second, "(", ")");
      Out.report(Severity::Warning, *Sign,
                 "this compares the result of a comparison, 0 or 1, as it did with nvcc; if you "
                 "meant a range, join two comparisons with &&");
    }
  }

private:
  TokenList Signs;
  std::map<const Token *, std::pair<const Token *, const Token *>> Chains;
};

} // namespace

HIPSHIFT_RULE(ChainedComparison)

} // namespace hipshift

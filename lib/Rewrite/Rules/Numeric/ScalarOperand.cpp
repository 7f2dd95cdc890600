// Casts the number that the project's operator on a vector would convert, so that it stays the one
// called. HIP's takes a number of any type as it is, and would be the better match.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;

bool isArithmeticSign(const Token &T) {
  return T.isAny({"+", "-", "*", "/", "+=", "-=", "*=", "/="});
}

class ScalarOperand : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::optional<WordSet> Vectors;
    const bool HasOperator = Ctx.reach().anyUse({"operator"}, [&](Place Keyword) {
      const Token &T = *Keyword.At, &Open = T.next().next();
      if (!isArithmeticSign(T.next()) || !Open.match())
        return false;
      if (!Vectors)
        Vectors = namesOfVectors(Ctx);
      return !Vectors->empty() && llvm::any_of(upTo(&Open, &Open.match()), [&](const Token &Word) {
        return Word.inDirective() || Vectors->has(Word.Text);
      });
    });
    std::vector<Place> Places;
    for (const Token &T : HasOperator ? Ctx.source().tokens() : ArrayRef<Token>())
      if (isArithmeticSign(T) && T.parent() && Ctx.isEditable(T))
        Places.push_back({&Ctx.main(), &T});
    return Places;
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    using namespace ast_matchers;
    const auto Call = cxxOperatorCallExpr(
        argumentCountIs(2), callee(functionDecl(unless(cxxMethodDecl())).bind("operator")));
    Tree.forEachMatch(Call.bind("it"), [&](const BoundNodes &Nodes) {
      const auto &Use = *Nodes.getNodeAs<CXXOperatorCallExpr>("it");
      const Place Sign = Tree.spelling(Use.getOperatorLoc());
      if (Sign.File != &Ctx.main() || !isArithmeticSign(*Sign.At) ||
          Tree.isFromPrelude(*Nodes.getNodeAs<FunctionDecl>("operator")))
        return;
      for (const unsigned Side : {0U, 1U})
        if (isVectorName(Tree.toolkitClass(Use.getArg(1 - Side)->getType())))
          note(Tree, *Sign.At, Use, *Use.getArg(Side));
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Sign, Number] : Numbers) {
      if (!Ctx.isCuda(*Sign))
        continue;
      if (!Number.First) {
        Out.report(Severity::Warning, *Sign,
                   fmt::format("HIP's operator may be called here in place of the project's; cast "
                               "the scalar operand to '{}'",
                               Number.Type));
      } else if (Number.First->is("(") && &Number.First->match() == Number.Last) {
        Out.wrap(*Number.First, *Number.Last, Number.Type);
      } else {
        Out.wrap(*Number.First, *Number.Last, Number.Type + "(", ")");
      }
    }
  }

private:
  struct Operand {
    const Token *First, *Last; ///< null where no one cast serves, as in a template
    std::string Type;
  };

  void note(const Ast &Tree, const Token &Sign, const Expr &Call, const Expr &Given) {
    const QualType Wanted = Given.getType().getCanonicalType().getUnqualifiedType(),
                   Written = Given.IgnoreImplicit()->getType();
    if (!Wanted->isArithmeticType() || !Written->isArithmeticType() ||
        Tree.context().hasSameUnqualifiedType(Wanted, Written))
      return;
    std::string Type = Wanted.getAsString(Tree.context().getPrintingPolicy());
    if (StringRef(Type).contains(' '))
      Type = fmt::format("static_cast<{}>", Type);
    const auto [First, Last] = Tree.tokensOf(Given.getSourceRange());
    const bool IsBeside = First && (&Last->next() == &Sign || &First->previous() == &Sign);
    if (IsBeside && !Sign.inDirective() && !Tree.isInInstantiation(Call))
      Numbers[&Sign] = {First, Last, Type};
    else
      Numbers.try_emplace(&Sign, Operand{nullptr, nullptr, Type});
  }

  std::map<const Token *, Operand> Numbers; ///< by their operators
};

} // namespace

HIPSHIFT_RULE(ScalarOperand)

} // namespace hipshift

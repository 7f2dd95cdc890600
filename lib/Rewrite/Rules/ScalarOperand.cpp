// Casts the number that the project's operator on a vector would convert, so that it stays the one
// called. HIP's takes a number of any type as it is, and would be the better match.

#include "Ast.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

using namespace clang;

bool isArithmeticSign(const Token &T) {
  return T.isAny({"+", "-", "*", "/", "+=", "-=", "*=", "/="});
}

class ScalarOperand : public Rule {
public:
  std::vector<Place> triggers(Context &File) override {
    std::optional<WordSet> Vectors;
    IsWanted = anyUse(File, {"operator"}, [&](const Token &T) {
      const Token &Open = T.next().next();
      if (!isArithmeticSign(T.next()) || !Open.match())
        return false;
      if (!Vectors)
        Vectors = namesOfVectors(File);
      return !Vectors->empty() && llvm::any_of(upTo(&Open, &Open.match()), [&](const Token &Word) {
        return Word.inDirective() || Vectors->has(Word.Text);
      });
    });
    std::vector<Place> Places;
    for (const Token &T : IsWanted ? File.source().tokens() : ArrayRef<Token>())
      if (isArithmeticSign(T) && T.parent() && File.isOpen(T))
        Places.push_back({&File.main(), &T});
    IsWanted = !Places.empty();
    return Places;
  }

  void match(Context &File, const Ast &Tree) override {
    if (!IsWanted)
      return;
    using namespace ast_matchers;
    const auto Call = cxxOperatorCallExpr(
        argumentCountIs(2), callee(functionDecl(unless(cxxMethodDecl())).bind("operator")));
    Tree.forEach(Ast::Scope::MainFile, Call.bind("it"), [&](const BoundNodes &Nodes) {
      const auto &Use = *Nodes.getNodeAs<CXXOperatorCallExpr>("it");
      const Place Sign = Tree.spelling(Use.getOperatorLoc());
      if (Sign.File != &File.main() || !isArithmeticSign(*Sign.At) ||
          Tree.isFromPrelude(*Nodes.getNodeAs<FunctionDecl>("operator")))
        return;
      for (const unsigned Side : {0U, 1U})
        if (const RecordDecl *Other = Use.getArg(1 - Side)->getType()->getAsRecordDecl();
            Other && Tree.isFromPrelude(*Other))
          note(Tree, *Sign.At, Use, *Use.getArg(Side));
    });
  }

  void run(Context &File) override {
    for (const auto &[Sign, Number] : Numbers) {
      if (!File.isCuda(*Sign))
        continue;
      if (!Number.First) {
        File.report(Severity::Warning, *Sign,
                    fmt::format("HIP's operator may be called here in place of the project's; "
                                "convert the number to '{}'",
                                Number.Type));
      } else if (Number.First->is("(") && &Number.First->match() == Number.Last) {
        File.insertBefore(*Number.First, Number.Type);
      } else {
        File.insertBefore(*Number.First, Number.Type + "(");
        File.insertAfter(*Number.Last, ")");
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
    if (IsBeside && !Sign.inDirective() && !Tree.isInInstance(Call))
      Numbers[&Sign] = {First, Last, Type};
    else
      Numbers.try_emplace(&Sign, Operand{nullptr, nullptr, Type});
  }

  std::map<const Token *, Operand> Numbers; ///< by their operators
  bool IsWanted = false;
};

} // namespace

HIPSHIFT_RULE(ScalarOperand)

} // namespace hipshift

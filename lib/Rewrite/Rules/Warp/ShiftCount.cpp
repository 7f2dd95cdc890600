// Reports a lane mask that is made by shifting a word by up to 32 bits.

#include "Analysis/DeviceCode.h"
#include "Analysis/WarpCalls.h"
#include "Rule.h"
#include "Sema/Ast.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// `(1u << n) - 1`
bool makesLowMask(const Token &Shift) {
  const Token &Close = Shift.parent().match();
  return Shift.is("<<") && integerValue(Shift.previous().Text) == 1 && Close.is(")") &&
         Close.next().is("-");
}

/// The first word of the count in `~0u >> (32 - n)`, or none.
const Token &minuendOf(const Token &Shift) {
  const Token &First = Shift.next().next();
  return Shift.next().is("(") && First.next().is("-") && (First.is("32") || First.isIdentifier())
             ? First
             : Token::none();
}

/// Finds the largest value that a count can have.
class Bounds {
public:
  explicit Bounds(const Ast &Tree) : Tree(Tree) {
    const auto Variable = ignoringParenImpCasts(declRefExpr(to(varDecl().bind("variable"))));
    const auto Write =
        anyOf(binaryOperator(isAssignmentOperator(), hasLHS(Variable)),
              unaryOperator(hasAnyOperatorName("++", "--", "&"), hasUnaryOperand(Variable)));
    Tree.forEachMatch(expr(Write), [&](const BoundNodes &Nodes) {
      Written.insert(Nodes.getNodeAs<VarDecl>("variable"));
    });
  }

  std::optional<int64_t> valueOf(const Expr &E) const {
    const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenCasts());
    const bool IsWarpSize = Name && Tree.isFromPrelude(*Name->getDecl()) &&
                            Name->getDecl()->getNameAsString() == "warpSize";
    return IsWarpSize ? 32 : Tree.valueOf(E);
  }

  std::optional<int64_t> upperBound(const Expr &Given, unsigned Depth = 0) const {
    const Expr &E = *Given.IgnoreParenCasts();
    if (const std::optional<int64_t> Value = valueOf(E); Value || Depth > MaxDepth)
      return Value;
    if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
      const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
      const bool IsFixed = Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit() &&
                           !Written.contains(Variable);
      return IsFixed ? upperBound(*Variable->getInit(), Depth + 1) : std::nullopt;
    }
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    const std::optional<int64_t> Right =
        Binary ? upperBound(*Binary->getRHS(), Depth + 1) : std::nullopt;
    if (Right && Binary->getOpcode() == BO_Rem)
      return *Right - 1;
    if (Binary && Binary->getOpcode() == BO_And)
      return Right ? Right : upperBound(*Binary->getLHS(), Depth + 1);
    const std::optional<int64_t> Step =
        Binary && Binary->isAdditiveOp() ? valueOf(*Binary->getRHS()) : std::nullopt;
    const std::optional<int64_t> Left =
        Step ? upperBound(*Binary->getLHS(), Depth + 1) : std::nullopt;
    if (!Left || std::max(std::abs(*Left), std::abs(*Step)) > INT32_MAX)
      return std::nullopt;
    return Binary->getOpcode() == BO_Add ? *Left + *Step : *Left - *Step;
  }

private:
  static constexpr unsigned MaxDepth = 8;

  const Ast &Tree;
  llvm::DenseSet<const VarDecl *> Written;
};

class ShiftCount : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    const ArrayRef<const Token *> WarpNames = warpNames(Ctx.source());
    for (const Function &F : WarpNames.empty() ? std::vector<Function>() : deviceFunctions(Ctx))
      for (const Token &T :
           llvm::any_of(each(F.within(WarpNames)), isWarpCall) ? F.tokens() : ArrayRef<Token>())
        if (T.isAny({"<<", ">>"}) && Ctx.isCuda(T) && shiftsWord(T) &&
            (makesLowMask(T) || minuendOf(T)))
          Shifts.push_back(&T);
    llvm::sort(Shifts);
    return Ctx.places(Shifts);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const Bounds Counts(Tree);
    Tree.forEach<BinaryOperator>(
        binaryOperator(hasAnyOperatorName("<<", ">>")), [&](const BinaryOperator &Shift) {
          const Token &Sign = Tree.tokenAt(Shift.getOperatorLoc());
          const Expr &Count = *Shift.getRHS()->IgnoreParenImpCasts();
          if (!std::ranges::binary_search(Shifts, &Sign))
            return;
          const auto *Difference = dyn_cast<BinaryOperator>(&Count);
          const bool IsFrom32 =
              Difference && minuendOf(Sign) && Counts.valueOf(*Difference->getLHS()) == 32;
          // A template's pattern leaves the answer to its instantiations.
          if (!Count.isValueDependent() || Count.containsErrors() || Counts.upperBound(Count))
            MayReach32[&Sign] |=
                Counts.upperBound(Count).value_or(32) >= 32 && (IsFrom32 || makesLowMask(Sign));
        });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(ArrayRef(Shifts))) {
      const auto Known = MayReach32.find(&T);
      if (Ctx.isCuda(T) &&
          (Known == MayReach32.end() ? makesLowMask(T) || minuendOf(T).isAny({"32", "warpSize"})
                                     : Known->second))
        Out.report(Severity::Warning, T,
                   "if this shift count reaches 32, NVIDIA's GPUs give 0 while AMD's leave the "
                   "value unshifted; shift a 64-bit value instead");
    }
  }

private:
  static bool shiftsWord(const Token &Shift) {
    const Token &Value = Shift.previous();
    return Value.Kind == TokenKind::Number && !Value.Text.contains_insensitive('l') &&
           Shift.next().Kind != TokenKind::Number;
  }

  TokenList Shifts; ///< in file order
  llvm::DenseMap<const Token *, bool> MayReach32;
};

} // namespace

HIPSHIFT_RULE(ShiftCount)

} // namespace hipshift

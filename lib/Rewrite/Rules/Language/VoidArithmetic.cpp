// Casts a `void *` to `char *` for arithmetic, which GCC and nvcc allow on it and Clang does not.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// The word after `void *`, or for a cast its `)`.
const Token &afterVoidPointer(const Token &Void) {
  const Token *T = Void.next().is("const") ? &Void.next().next() : &Void.next();
  if (!T->is("*"))
    return Token::none();
  do
    T = &T->next();
  while (T->isAny({"const", "__restrict__", "__restrict"}));
  return *T;
}

/// The members and global variables of that type, unless the file also has others of that name.
llvm::DenseSet<StringRef> outerVoidPointers(const SourceFile &File) {
  llvm::DenseSet<StringRef> Names;
  for (const Token &Void : each(File.uses("void")))
    if (const Token &Name = afterVoidPointer(Void);
        Name.isIdentifier() && !Name.parent().is("(") && !functionAround(File, Name))
      Names.insert(Name.Text);
  const auto IsOtherMember = [&](const Token &T) {
    return T.previous().is("*") && T.next().is(";") &&
           !T.previous().previous().isAny({"void", "const"}) && !functionAround(File, T) &&
           !T.inDirective();
  };
  for (const StringRef Name : llvm::to_vector(Names))
    if (llvm::any_of(each(File.uses(Name)), IsOtherMember))
      Names.erase(Name);
  return Names;
}

bool isSign(const Token &T) { return T.isAny({"+", "-", "+=", "-=", "++", "--"}); }

/// The first token of `a.b->name`.
const Token &startOfPath(const Token &Name) {
  const Token *T = &Name;
  while (isMemberAccess(*T) || T->is("]"))
    T = T->is("]") ? &T->match().previous() : &T->previous().previous();
  return *T;
}

/// The operands of `a + b` and `a - b`, also where Clang has refused it.
struct Sum {
  const Expr *Left = nullptr, *Right = nullptr;
  const Token *Sign = &Token::none();
};

Sum sumOf(const Ast &Tree, const Expr &E) {
  if (!isa<BinaryOperator, RecoveryExpr>(E) || std::distance(E.child_begin(), E.child_end()) != 2)
    return {};
  const auto *Left = cast<Expr>(*E.child_begin()), *Right = cast<Expr>(*std::next(E.child_begin()));
  const Token *Last = Tree.tokensOf(Left->getSourceRange()).second;
  return Last && isSign(Last->next()) ? Sum{Left, Right, &Last->next()} : Sum();
}

bool isVoidPointer(const Expr &E) {
  return isKnown(E.getType()) && !E.containsErrors() && E.getType()->isVoidPointerType();
}

class VoidArithmetic : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override {
    const SourceFile &File = Ctx.source();
    if (Ctx.options().Lang == Language::C || Ctx.options().Lang == Language::Cxx)
      return {};
    TokenList Found;
    const auto Add = [&](const Token &Name) {
      const Token &Before = startOfPath(Name).previous();
      const bool IsCast = Before.is(")") && !Before.match().previous().isIdentifier();
      if (!IsCast && !Name.next().isAny({"(", "[", ".", "->"}) &&
          (isSign(Name.next()) || isSign(Before)))
        Found.push_back(&Name);
    };
    for (const Token &Void : each(File.uses("void"))) {
      const Token &Name = afterVoidPointer(Void);
      const Function &Around = functionContaining(File, Name);
      if (Name.is(")") && Void.parent().is("(")) {
        const Token *End = &Name.next().skip();
        while (End->isIdentifier() || End->isAny({".", "->", "[", "("}))
          End = &End->skip();
        if (isSign(*End))
          Found.push_back(End);
      }
      for (const Token *Use : Name.isIdentifier() && Around ? Around.within(File.uses(Name.Text))
                                                            : ArrayRef<const Token *>())
        Add(*Use);
    }
    for (const ReachedFile *In : Ctx.reach().files())
      for (const StringRef Name : In->Source->derived<outerVoidPointers>())
        for (const Token &Use : each(File.uses(Name)))
          if (In == &Ctx.main() || isMemberAccess(Use))
            Add(Use);
    llvm::erase_if(Found, [&](const Token *T) { return !Ctx.isCuda(*T); });
    for (const Token *T : Found)
      Functions.insert(functionAround(File, *T).Body);
    return Ctx.places(Found);
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    if (Functions.empty())
      return;
    llvm::DenseSet<const Expr *> Inner;
    Tree.forEach<Expr>(expr(anyOf(binaryOperator(), recoveryExpr())), [&](const Expr &E) {
      const auto [First, Last] = Tree.tokensOf(E.getSourceRange());
      if (!First || !E.containsErrors() || Inner.contains(&E) ||
          !Functions.contains(functionAround(Ctx.source(), *First).Body))
        return;
      const Sum Parts = sumOf(Tree, E);
      const auto *Operand = E.children().empty() ? nullptr : cast<Expr>(*E.child_begin());
      Arithmetic Found{Last};
      if (Parts.Sign->isAny({"+", "-"})) {
        Found.IsPointer = collect(Tree, E, Found, Inner) > 0;
      } else if (Operand && isVoidPointer(*Operand) &&
                 (*Parts.Sign || First->isAny({"++", "--"}) || Last->isAny({"++", "--"}))) {
        Found.Step = *Parts.Sign ? Parts.Sign : isSign(*First) ? First : Last;
        addPointer(Tree, *Operand, Found);
      }
      if (!Found.Pointers.empty())
        All.emplace(First, std::move(Found));
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[First, Found] : All) {
      if (!Ctx.isCuda(*First))
        continue;
      const StringRef Const = Found.IsConst ? "const " : "";
      if (Found.Step) {
        portStep(Ctx, Out, *First, Found);
        continue;
      }
      const bool IsCastAgain = First->previous().is("(") && Found.Last->next().is(")") &&
                               First->previous().previous().is(")") &&
                               First->previous().previous().previous().is("*");
      if (Found.IsPointer && !IsCastAgain)
        Out.wrap(*First, *Found.Last, fmt::format("({}void *)(", Const), ")");
      for (const auto &[Begin, End] : Found.Pointers)
        Out.wrap(*Begin, *End, fmt::format("({}char *)", Const));
    }
  }

private:
  struct Arithmetic {
    const Token *Last;
    const Token *Step = nullptr; ///< the operator, if it changes the pointer
    std::vector<Argument> Pointers;
    bool IsPointer = false, IsConst = false;
  };

  static void addPointer(const Ast &Tree, const Expr &E, Arithmetic &Found) {
    if (const Argument Tokens = Tree.tokensOf(E.getSourceRange()); Tokens.first)
      Found.Pointers.push_back(Tokens);
    Found.IsConst |= E.getType()->getPointeeType().isConstQualified();
  }

  /// Returns the number of pointers that are added, less those that are subtracted.
  static int collect(const Ast &Tree, const Expr &E, Arithmetic &Found,
                     llvm::DenseSet<const Expr *> &Inner) {
    if (isVoidPointer(E)) {
      addPointer(Tree, E, Found);
      return 1;
    }
    const Expr &Bare = *E.IgnoreParens();
    const Sum Parts = sumOf(Tree, Bare);
    if (!Parts.Sign->isAny({"+", "-"}))
      return 0;
    Inner.insert(&Bare);
    const int Left = collect(Tree, *Parts.Left, Found, Inner);
    return Left + (collect(Tree, *Parts.Right, Found, Inner) * (Parts.Sign->is("+") ? 1 : -1));
  }

  /// `p += n` becomes `p = (char *)p + (n)`.
  static void portStep(const Context &Ctx, ChangeBuilder &Out, const Token &First,
                       const Arithmetic &Found) {
    const auto [Begin, End] = Found.Pointers.front();
    const Token &Step = *Found.Step;
    const bool IsByOne = Step.isAny({"++", "--"});
    const bool IsUnused = Found.Last->next().is(";")
                              ? First.previous().isAny({";", "{", "}", ")"})
                              : Found.Last->next().is(")") && First.parent().previous().is("for");
    if ((IsByOne && !IsUnused) || llvm::any_of(through(Begin, End), [](const Token &T) {
          return T.isAny({"(", "++", "--"}) || T.Row;
        }))
      return Out.report(
          Severity::Error, Step,
          "Clang does not allow arithmetic on `void *`; declare the pointer as `char *`");
    const StringRef Pointer = Ctx.source().text().slice(Begin->Offset, End->End);
    const std::string Value =
        fmt::format("= ({}char *){} {}", Found.IsConst ? "const " : "", Pointer, Step.Text[0]);
    if (IsByOne)
      return Out.replace(First, *Found.Last, fmt::format("{} {} 1", Pointer, Value));
    Out.replace(Step, Value);
    if (&Step.next() != Found.Last)
      Out.wrap(Step.next(), *Found.Last, "(", ")");
  }

  llvm::DenseSet<const Token *> Functions; ///< by their bodies, those with triggers
  std::map<const Token *, Arithmetic> All; ///< by the first token
};

} // namespace

HIPSHIFT_RULE(VoidArithmetic)

} // namespace hipshift

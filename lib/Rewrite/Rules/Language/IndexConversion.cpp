// Spells out the conversions between uint3 and dim3, which only CUDA makes by itself.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// Whether the tokens can be written three times, and followed by `.x`: `a`, `a.b` or `a[i]->b`.
bool canRepeat(const Context &Ctx, ArrayRef<Token> Tokens) {
  return llvm::all_of(Tokens, [&](const Token &T) {
    return T.Directive == Tokens.front().Directive && Ctx.isEditable(T) && !T.Row &&
           !T.is("warpSize") &&
           (T.isIdentifier() || T.Kind == TokenKind::Number ||
            T.isAny({".", "->", "::", "[", "]"}));
  });
}

TokenList vectorNames(const SourceFile &File) { return File.usesOfAny({"uint3", "make_uint3"}); }

/// The names of the functions that have a `uint3` for a parameter.
TokenList takersIn(const SourceFile &File) {
  TokenList Names = withTakers(File, File.usesOfAny({"uint3"}));
  llvm::erase_if(Names, [](const Token *T) { return T->is("uint3") || !T->isIdentifier(); });
  return Names;
}

class IndexConversion : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  std::vector<Place> triggers(const Context &Ctx) override {
    WordSet Vectors = namesWithTypes(Ctx, cached<vectorNames>);
    for (const ReachedFile *In : Ctx.reach().files())
      for (const Token &Name : each(In->Source->derived<takersIn>()))
        Vectors.insert(In->Source->wordOf(Name));
    TokenList Names = Vectors.empty()
                          ? TokenList()
                          : Ctx.source().usesIf([&](StringRef Word) { return Vectors.has(Word); });
    llvm::erase_if(Names, [&](const Token *T) {
      // `Size name` converts its value, if it has one.
      const bool IsType = T->next().isIdentifier() && T->next().next().isAny({"=", "(", "{"});
      return !Ctx.isCuda(*T) || !(IsType || isWholeValue(*T) || T->next().isAny({"<<<", "<"}));
    });
    return Ctx.places(Names);
  }

  bool matchesAlternatives() const override { return true; }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto OfType = [](StringRef Name) {
      return expr(hasType(hasUnqualifiedDesugaredType(
                      recordType(hasDeclaration(namedDecl(hasName(Name)))))))
          .bind("value");
    };
    const auto ToSize = cxxConstructExpr(
        hasDeclaration(cxxConstructorDecl(ofClass(hasName("::dim3")), parameterCountIs(1),
                                          unless(isImplicit()))),
        hasArgument(0, ignoringElidableConstructorCall(OfType("::uint3"))));
    const auto ToVector =
        cxxMemberCallExpr(callee(cxxConversionDecl()), onImplicitObjectArgument(OfType("::dim3")));
    // An unknown value in a launch keeps Clang from converting the others.
    const auto Launch =
        callExpr(callee(expr(ignoringImpCasts(
                     declRefExpr(to(functionDecl(hasName("::__hipPushCallConfiguration"))))))),
                 eachOf(hasArgument(0, OfType("::uint3")), hasArgument(1, OfType("::uint3"))));
    llvm::DenseSet<SourceLocation> Starts;
    Tree.forEachMatch(expr(anyOf(ToSize, ToVector, Launch)), [&](const BoundNodes &Nodes) {
      const Expr &Value = *Nodes.getNodeAs<Expr>("value")->IgnoreUnlessSpelledInSource();
      Starts.insert(Value.getBeginLoc());
      note(Tree, Value);
    });
    // Each expansion of a macro's argument has a location of its own.
    Tree.forEach<Expr>(expr(anyOf(declRefExpr(), memberExpr(), cxxDependentScopeMemberExpr(),
                                  arraySubscriptExpr())),
                       [&](const Expr &Use) {
                         if (const auto [First, Last] = Tree.tokensOf(Use.getSourceRange());
                             First &&
                             (Use.isTypeDependent() || !Starts.contains(Use.getBeginLoc())))
                           OtherUses.emplace(First, Last);
                       });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[First, Value] : Values) {
      if (!Ctx.isCuda(*First))
        continue;
      const ArrayRef<Token> Tokens = through(First, Value.Last);
      const bool IsOnlyUse = *Value.Last && !OtherUses.contains({First, Value.Last});
      const StringRef Maker = Value.IsSize ? "make_uint3" : "dim3";
      if (IsOnlyUse && First->isAny({"make_uint3", "dim3"}) &&
          &First->next().match() == Value.Last && isWhole(*First))
        Out.replace(*First, Maker.str());
      else if (IsOnlyUse && !Tokens.empty() && canRepeat(Ctx, Tokens))
        Out.replace(*First, *Value.Last,
                    fmt::format("{0}({1}.x, {1}.y, {1}.z)", Maker,
                                Ctx.source().text().slice(First->Offset, Value.Last->End)));
      else
        Out.report(Severity::Error, *First,
                   fmt::format("HIP does not convert this '{}' implicitly; store it in a variable, "
                               "and pass its x, y and z to '{}'",
                               Value.IsSize ? "dim3" : "uint3", Maker));
    }
  }

private:
  struct Converted {
    const Token *Last; ///< none if the value starts or ends inside a macro
    bool IsSize;       ///< a dim3, and not a uint3
  };

  /// Whether \p Name, with any subscripts or arguments, is all of an argument or of a side of `=`.
  static bool isWholeValue(const Token &Name) {
    const Token *After = &Name.next();
    while (After->isAny({"(", "["}))
      After = &After->skip();
    return After->isAny({",", ")", ";", "}", "=", ">>>", ">>", ":"});
  }

  /// make_uint3() has no default arguments.
  static bool isWhole(const Token &Callee) {
    const auto Arguments = argumentsOf(Callee.next());
    return Arguments && Arguments->size() == 3;
  }

  void note(const Ast &Tree, const Expr &Value) {
    const StringRef Type = Tree.toolkitClass(Value.getType());
    const auto *Name = dyn_cast<DeclRefExpr>(Value.IgnoreParenImpCasts());
    // threadIdx and its kin are the rule builtin-index's.
    if (Type.empty() || (Name && Tree.isFromPrelude(*Name->getDecl())))
      return;
    const auto [First, Last] = Tree.tokensOf(Value.getSourceRange());
    if (const Token &At = First ? *First : Tree.tokenAt(Value.getBeginLoc()))
      Values.try_emplace(&At, Converted{First ? Last : &Token::none(), Type == "dim3"});
  }

  std::map<const Token *, Converted> Values; ///< by their first tokens
  /// The expressions that some instantiation, expansion or #if branch may use without a conversion.
  std::set<std::pair<const Token *, const Token *>> OtherUses;
};

} // namespace

HIPSHIFT_RULE(IndexConversion)

} // namespace hipshift

// Replaces the operators that compare halves and bfloat16s, where HIP gets them wrong.

#include "Analysis/Candidates.h"
#include "Analysis/Corrections.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Angles.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

bool isComparison(const Token &T) {
  return T.Kind == TokenKind::Punctuator && T.isAny({"<", ">", "<=", ">=", "!="});
}

/// The types, and the prelude's functions that return one.
TokenList halfNames(const SourceFile &File) {
  return File.usesOfAny({"half", "__half", "nv_half", "half2", "__half2", "nv_half2",
                         "nv_bfloat162", "__nv_bfloat162", "__float2half", "__float2half2_rn",
                         "__floats2half2_rn", "__float22bfloat162_rn"});
}

/// Whether a function template has a `<=` or `>=` beside a value whose type is a parameter.
bool comparesGenerically(const SourceFile &File) {
  WordSet Types, Values;
  for (const Token &Keyword : each(File.usesOfAny({"class", "typename"})))
    if (Keyword.previous().isAny({"<", ","}) && Keyword.next().isIdentifier())
      Types.insert(File.wordOf(Keyword.next()));
  for (const HashedWord Type : Types) {
    for (const Token &Use : each(File.uses(Type))) {
      const Token *Name = &Use.next();
      while (Name->isAny({"*", "&", "&&", "const", "__restrict__"}))
        Name = &Name->next();
      if (Name->isIdentifier())
        Values.insert(File.wordOf(*Name));
    }
  }
  return !Values.empty() && llvm::any_of(File.tokens(), [&](const Token &T) {
    return T.Kind == TokenKind::Punctuator && T.isAny({"<=", ">="}) && hasOperandIn(T, Values);
  });
}

/// Whether the file declares a comparison of its own for these types.
bool definesComparison(const SourceFile &File) {
  return llvm::any_of(each(File.derived<halfNames>()), [](const Token &Type) {
    const Token &Sign = Type.parent().previous();
    return isComparison(Sign) && Sign.previous().is("operator");
  });
}

class HalfComparison : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    TokenList Signs;
    if (Ctx.isOnlyForNvcc() || Ctx.reach().includesRocm())
      for (const Token &T : Ctx.source().tokens())
        if (isComparison(T) && Ctx.isCuda(T) && (!T.inDirective() || Ctx.source().macroOf(T)))
          Signs.push_back(&T);
    const WordSet Halves = Signs.empty() ? WordSet() : namesWithTypes(Ctx, cached<halfNames>);
    if (llvm::none_of(Ctx.source().words(), [&](HashedWord Word) { return Halves.contains(Word); }))
      return {};
    llvm::erase_if(Signs, [&](const Token *T) {
      return (T->is("<") && closingAngle(*T)) ||
             (T->is(">") && &closingAngle(openingAngle(*T)) == T) ||
             (!T->inDirective() && !hasOperandIn(*T, Halves));
    });
    return Ctx.places(Signs);
  }

  bool matchesAlternatives() const override { return true; }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto Small = expr(hasType(hasUnqualifiedDesugaredType(recordType(hasDeclaration(
        namedDecl(hasAnyName("::__half", "::__half2", "::__nv_bfloat162")).bind("class"))))));
    const auto Comparison = binaryOperation(hasAnyOperatorName("<", ">", "<=", ">=", "!="),
                                            hasEitherOperand(ignoringParenImpCasts(Small)));
    Tree.forEachMatch(expr(Comparison).bind("comparison"), [&](const BoundNodes &Nodes) {
      const auto &Class = *Nodes.getNodeAs<NamedDecl>("class");
      const auto &Use = *Nodes.getNodeAs<Expr>("comparison");
      const auto *Call = dyn_cast<CallExpr>(&Use);
      const bool IsOwnOperator =
          Call && Call->getDirectCallee() && !Tree.isFromPrelude(*Call->getDirectCallee());
      if (const Token &Sign = Tree.tokenAt(Use.getExprLoc());
          isComparison(Sign) && Tree.isFromPrelude(Class) && !IsOwnOperator)
        Comparisons[&Sign].insert(Class.getName().str());
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const bool MayReplace =
        !Ctx.buildsAsHip() && llvm::none_of(Ctx.reach().files(), [](const ReachedFile *In) {
          return In->Source->derived<definesComparison>();
        });
    if (MayReplace)
      includeForTemplates(Ctx, Out);
    bool HasWarned = false;
    for (const auto &[Sign, Types] : Comparisons) {
      if (!Ctx.isCuda(*Sign))
        continue;
      const bool IsBfloat = Types.contains("__nv_bfloat162");
      const bool IsOfPairs = IsBfloat || (Types.contains("__half2") && !Sign->isAny({"<", ">"}));
      const bool IsOfHalves = Types.contains("__half") && Sign->isAny({"<=", ">="});
      if (MayReplace) {
        if (IsOfPairs || IsOfHalves)
          Out.includes().needSupport(OperatorsHeader, *Sign);
        continue;
      }
      if (IsOfHalves && !std::exchange(HasWarned, true))
        Out.report(Severity::Warning, *Sign,
                   fmt::format("HIP's '{}' on a '__half' is true for NaN, and CUDA's is false; "
                               "call __h{} if a value may be NaN",
                               Sign->Text, mnemonic(*Sign)));
      if (IsOfPairs)
        Out.report(
            Severity::Error, *Sign,
            fmt::format(
                "CUDA's '{}' on a '{}' is true only if it holds for both halves, "
                "and HIP's operator gives another result; call __hb{}2 in the CUDA source instead",
                Sign->Text, IsBfloat ? "__nv_bfloat162" : "__half2", mnemonic(*Sign)));
    }
  }

private:
  static constexpr StringRef OperatorsHeader = "half_operators.h";

  /// The templates of headers and of libraries are not parsed, and the file may give them halves.
  static void includeForTemplates(const Context &Ctx, ChangeBuilder &Out) {
    const TokenList &Names = Ctx.source().derived<halfNames>();
    const auto Use =
        llvm::find_if(Names, [&](const Token *T) { return Ctx.isCuda(*T) && !T->inDirective(); });
    if (Use == Names.end() || !Ctx.isOnlyForNvcc() ||
        !(Ctx.reach().includes("cuda_fp16.h") || Ctx.reach().includes("cuda_bf16.h")))
      return;
    if (Ctx.reach().anyUse({"less_equal", "greater_equal"}) ||
        llvm::any_of(Ctx.reach().files().drop_front(), [](const ReachedFile *In) {
          return In->Source->derived<comparesGenerically>();
        }))
      Out.includes().needSupport(OperatorsHeader, **Use);
  }

  static std::string mnemonic(const Token &Sign) {
    return Sign.is("!=") ? "neu"
                         : fmt::format("{}{}", Sign.Text[0] == '<' ? 'l' : 'g',
                                       Sign.Text.size() == 2 ? 'e' : 't');
  }

  /// By operator, the types that it compares in any instantiation.
  std::map<const Token *, std::set<std::string>> Comparisons;
};

} // namespace

HIPSHIFT_RULE(HalfComparison)

} // namespace hipshift

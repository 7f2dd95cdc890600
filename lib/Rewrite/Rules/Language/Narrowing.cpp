// Casts the values that narrow inside braces. nvcc warns of them, and Clang refuses them.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;

bool narrows(const ImplicitCastExpr &Cast, const ASTContext &Context) {
  const Expr &Value = *Cast.getSubExpr();
  const QualType From = Value.getType(), To = Cast.getType();
  if (Value.isInstantiationDependent() || From->isBitIntType() || To->isBitIntType())
    return false;
  Expr::EvalResult Known;
  const bool IsKnown = Value.EvaluateAsRValue(Known, Context);
  switch (Cast.getCastKind()) {
  case CK_FloatingToIntegral:
    return true;
  case CK_FloatingCast:
    return !IsKnown && Context.getTypeSize(To) < Context.getTypeSize(From);
  case CK_IntegralToFloating:
    return !IsKnown || !Known.Val.isInt() ||
           Known.Val.getInt().getSignificantBits() > (Context.getTypeSize(To) == 32 ? 25 : 54);
  case CK_IntegralCast:
  case CK_IntegralToBoolean: {
    const unsigned Bits = Context.getIntWidth(To);
    const bool IsSigned = To->isSignedIntegerType(),
               WasSigned = From->isSignedIntegerOrEnumerationType();
    if (!IsKnown || !Known.Val.isInt())
      return (WasSigned && !IsSigned) ||
             Bits < Context.getIntWidth(From) + (IsSigned && !WasSigned);
    llvm::APSInt Fitted = Known.Val.getInt().extOrTrunc(Bits);
    Fitted.setIsSigned(IsSigned);
    return !llvm::APSInt::isSameValue(Fitted, Known.Val.getInt());
  }
  default:
    return false;
  }
}

/// Plain decimal numbers and strings are not worth a parse.
bool mayNarrow(const Token &T) {
  return T.isIdentifier() || T.is("-") ||
         (T.Kind == TokenKind::Number && T.Text.starts_with_insensitive("0x"));
}

class Narrowing : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {

    std::vector<Place> Places;
    if (Ctx.isOnlyForNvcc())
      for (const Token &T : each(Ctx.source().braces()))
        if (opensInitialiser(T) && Ctx.isEditable(T) &&
            llvm::any_of(upTo(&T, &T.match()), mayNarrow)) {
          Places.push_back({&Ctx.main(), &T});
          Braces.insert(&T);
        }
    if (Places.empty() || !isHugeUnit(Ctx.reach(), Ctx.options()))
      return Places;
    // Most types would be unknown. The pragma is right for any.
    Others.push_back(Places.front().At);
    Braces.clear();
    return {};
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    if (Braces.empty())
      return;
    using namespace ast_matchers;
    const auto List = expr(anyOf(initListExpr(), cxxConstructExpr(isListInitialization())));
    Tree.forEachMatch(List.bind("it"), [&](const BoundNodes &Nodes) {
      const Expr &E = *Nodes.getNodeAs<Expr>("it");
      // HIP's vector types convert their components themselves.
      const RecordDecl *Type = E.getType().isNull() ? nullptr : E.getType()->getAsRecordDecl();
      if (Type && Tree.isFromPrelude(*Type) && Type->getName() != "dim3")
        return;
      for (const Stmt *Child : E.children())
        if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Child);
            Cast && narrows(*Cast, Tree.context()))
          note(Tree, *Cast, Tree.isInInstantiation(E));
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.isHipFile() || Ctx.source().text().contains(Warning))
      return;
    // A table of constants would drown in casts.
    if (Casts.size() > 12 ||
        llvm::any_of(Others, [&](const Token *T) { return !Casts.contains(T); }))
      return Out.insertLinesBefore(
          firstTokenOfContent(Ctx.source()),
          fmt::format("#pragma clang diagnostic ignored \"{}\"\n", Warning));
    for (const auto &[First, Cast] : Casts) {
      if (Ctx.isCuda(*First)) {
        Out.wrap(*First, *Cast.first, fmt::format("static_cast<{}>(", Cast.second), ")");
      }
    }
  }

private:
  static constexpr StringRef Warning = "-Wc++11-narrowing";

  void note(const Ast &Tree, const ImplicitCastExpr &Cast, bool IsInstance) {
    const auto [First, Last] = Tree.tokensOf(Cast.getSourceRange());
    const Token *At = First ? First : Tree.spelling(Cast.getBeginLoc()).At;
    if (!Braces.contains(&At->parent()))
      return;
    const auto *Alias = Cast.getType()->getAs<TypedefType>();
    const bool IsNameable = Alias && Alias->getDecl()->getDeclContext()->isTranslationUnit();
    if (!First || IsInstance)
      Others.push_back(At);
    else
      Casts[First] = {
          Last, IsNameable ? Alias->getDecl()->getName().str()
                           : Cast.getType().getCanonicalType().getUnqualifiedType().getAsString(
                                 Tree.context().getPrintingPolicy())};
  }

  llvm::DenseSet<const Token *> Braces;
  std::map<const Token *, std::pair<const Token *, std::string>>
      Casts;                         ///< to the last token, and the type
  std::vector<const Token *> Others; ///< in a macro or a template, where no one cast serves
};

} // namespace

HIPSHIFT_RULE(Narrowing)

} // namespace hipshift

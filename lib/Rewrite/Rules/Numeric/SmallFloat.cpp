// Ports the conversions, assignments and raw bits that only CUDA's half and bfloat16 have.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

TokenList bfloatAndRawNames(const SourceFile &File) {
  return File.usesOfAny({"nv_bfloat16", "__nv_bfloat16", "nv_bfloat162", "__nv_bfloat162",
                         "__float2bfloat16", "__half_raw", "__half2_raw"});
}

TokenList halfValueNames(const SourceFile &File) {
  return File.usesOfAny(
      {"half", "__half", "nv_half", "half2", "__half2", "nv_half2", "__float2half"});
}

TokenList pairNames(const SourceFile &File) {
  return File.usesOfAny({"half2", "__half2", "nv_half2", "nv_bfloat162", "__nv_bfloat162"});
}

template <class... Names> auto hasClass(Names... Name) {
  return hasType(
      hasUnqualifiedDesugaredType(recordType(hasDeclaration(namedDecl(hasAnyName(Name...))))));
}

class SmallFloat : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    TokenList Uses;
    if (const WordSet Names = namesWithTypes(Ctx, cached<bfloatAndRawNames>); !Names.empty())
      Uses = Ctx.source().usesIf([&](StringRef Word) { return Names.has(Word); });
    if (Ctx.isOnlyForNvcc() || Ctx.reach().includesRocm())
      if (const WordSet Names = namesWithTypes(Ctx, cached<halfValueNames>); !Names.empty())
        llvm::append_range(Uses,
                           Ctx.source().usesIf([&](StringRef Word) { return Names.has(Word); }));
    std::optional<WordSet> Pairs;
    for (const Token &Brace : each(Ctx.source().braces())) {
      if (!Brace.previous().is("=") || !Ctx.isCuda(Brace))
        continue;
      if (!Pairs)
        Pairs = namesWithTypes(Ctx, cached<pairNames>);
      if (!Pairs->empty() && hasOperandIn(Brace.previous(), *Pairs))
        Uses.push_back(&Brace);
    }
    llvm::erase_if(Uses, [&](const Token *T) { return !Ctx.isCuda(*T); });
    return Ctx.places(Uses);
  }

  bool matchesAlternatives() const override { return true; }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    // The types of casts as they are spelt, which a template's instantiations no longer name.
    Tree.forEach<Expr>(expr(anyOf(explicitCastExpr(), cxxUnresolvedConstructExpr())),
                       [&](const Expr &Cast) { noteCast(Tree, Cast); });
    Tree.forEach<CXXConstructExpr>(
        cxxConstructExpr(hasClass("::__half", "::__nv_bfloat16"), argumentCountIs(1)),
        [&](const CXXConstructExpr &Made) { noteConversion(Tree, Made); });
    // The prelude's classes reach the integers through `operator float`.
    const auto Widened = cxxMemberCallExpr(callee(cxxConversionDecl()),
                                           on(expr(hasClass("::__half", "::__nv_bfloat16"))));
    const auto Narrowed =
        castExpr(hasCastKind(CK_FloatingToIntegral), hasSourceExpression(ignoringImpCasts(Widened)))
            .bind("cast");
    const auto Value = expr(anyOf(Narrowed, exprWithCleanups(has(Narrowed))));
    Tree.forEachMatch(
        stmt(anyOf(
            explicitCastExpr(anyOf(Narrowed, hasSourceExpression(Narrowed))),
            binaryOperator(hasOperatorName("="), hasRHS(Value)), returnStmt(hasReturnValue(Value)),
            declStmt(forEach(varDecl(hasInitializer(Value)))), initListExpr(forEach(Value)))),
        [&](const BoundNodes &Nodes) { noteInteger(Tree, *Nodes.getNodeAs<CastExpr>("cast")); });
    // The prelude may lack the overload that takes a half, so only the project's functions count.
    Tree.forEachMatch(callExpr(callee(functionDecl().bind("callee")), forEach(Narrowed)),
                      [&](const BoundNodes &Nodes) {
                        const auto &Callee = *Nodes.getNodeAs<FunctionDecl>("callee");
                        if (!Tree.isFromPrelude(Callee) && !Callee.isImplicit() &&
                            Callee.getDeclContext()
                                ->getRedeclContext()
                                ->lookup(Callee.getDeclName())
                                .isSingleResult())
                          noteInteger(Tree, *Nodes.getNodeAs<CastExpr>("cast"));
                      });
    Tree.forEach<CXXOperatorCallExpr>(
        cxxOperatorCallExpr(hasOverloadedOperatorName("="),
                            hasLHS(expr(hasClass("::__half2", "::__nv_bfloat162")))),
        [&](const CXXOperatorCallExpr &Assignment) { noteAssignment(Tree, Assignment); });
    Tree.forEach<InitListExpr>(initListExpr(hasClass("::__half_raw", "::__half2_raw")),
                               [&](const InitListExpr &List) { noteBits(Tree, List); });
    Tree.forEachMember([&](const Token &Name, QualType Class, const Expr &Whole) {
      const auto [First, Last] = Tree.tokensOf(Whole.getSourceRange());
      if (Tree.toolkitClass(Class) == "__half2_raw" && First && Last == &Name)
        Wraps.try_emplace({First, Last}, "bits_of");
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Value, Function] : Wraps)
      wrap(Ctx, Out, Value, Function);
    for (const auto &[Value, Is] : Conversions) {
      const auto Cast = Casts.find(Value);
      if (Cast != Casts.end() && (Is.IsInTemplate || !Is.Doubt.empty()))
        wrap(Ctx, Out, Value, fmt::format("convertible_to<{}>", Cast->second));
      else if (Is.Doubt.empty())
        wrap(Ctx, Out, Value, fmt::format("convertible_to<{}>", Is.Target));
      else if (Ctx.isCuda(*Value.first))
        Out.report(
            Is.Level, *Value.first,
            fmt::format("{}; cast this to the type that it becomes before the port", Is.Doubt));
    }
    for (const Span Use : llvm::make_second_range(InMacros)) {
      const Token &Macro = *llvm::partition_point(
          Ctx.source().tokens(), [&](const Token &T) { return T.End <= Use.Begin; });
      if (Ctx.isCuda(Macro))
        Out.report(
            Severity::Warning, Use,
            fmt::format("{}; move the conversion out of the macro before the port", Unsaturated),
            Folding::IfRepeated);
    }
    for (const auto &[Sign, Is] : Assignments) {
      if (!Ctx.isCuda(*Sign))
        continue;
      if (!Is.Type.empty()) {
        Out.insertBefore(Sign->next(), Is.Type.str());
      } else {
        Out.replace({Sign->previous().End, Sign->End}, ",");
        wrap(Ctx, Out, {Is.First, &Sign->next().match()}, "assign");
      }
    }
  }

private:
  static constexpr StringRef Unsaturated =
      "CUDA saturates a half or a bfloat16 that its integer type cannot hold, and HIP does not";

  struct Conversion {
    std::string Target;
    bool IsInTemplate;
    /// What goes wrong, if the value may also become another type and so cannot be wrapped.
    StringRef Doubt;
    Severity Level = Severity::Warning;
  };

  struct Assignment {
    const Token *First;
    StringRef Type; ///< empty where an alias or a template may give it another
  };

  static void wrap(const Context &Ctx, ChangeBuilder &Out, Argument Value, StringRef Function) {
    const auto [First, Last] = Value;
    if (!Ctx.isCuda(*First) || First->is("hipshift") ||
        qualifierOf(beforeTemplateArguments(First->parent().previous())).is("hipshift"))
      return;
    Out.includes().needSupport("small_floats.h", *First);
    Out.wrap(*First, *Last, fmt::format("hipshift::{}(", Function), ")");
  }

  /// Whether an #if or another instantiation may make \p Type something else.
  static bool mayVary(const Ast &Tree, QualType Type) {
    const auto *Alias = Type->getAs<TypedefType>();
    return Type->getAs<SubstTemplateTypeParmType>() ||
           (Alias && !Tree.isFromPrelude(*Alias->getDecl()));
  }

  void noteCast(const Ast &Tree, const Expr &Cast) {
    const auto *Explicit = dyn_cast<ExplicitCastExpr>(&Cast);
    const auto *Unresolved = dyn_cast<CXXUnresolvedConstructExpr>(&Cast);
    if (!(Cast.isTypeDependent() || Cast.getType()->isIntegerType()) ||
        (Unresolved && Unresolved->getNumArgs() != 1))
      return;
    const Expr *Value = Explicit ? Explicit->getSubExprAsWritten() : Unresolved->getArg(0);
    const TypeSourceInfo *Type =
        Explicit ? Explicit->getTypeInfoAsWritten() : Unresolved->getTypeSourceInfo();
    const auto [First, Last] = Tree.tokensOf(Type->getTypeLoc().getSourceRange());
    if (First && llvm::none_of(through(First, Last), [](const Token &T) { return T.Row; }))
      Casts[Tree.tokensOf(Value->getSourceRange())] =
          Tree.main().Source->text().slice(First->Offset, Last->End);
  }

  void noteConversion(const Ast &Tree, const CXXConstructExpr &Made) {
    const Expr *Value = Made.getArg(0)->IgnoreImplicit();
    // The prelude's classes reach each other through `operator float`.
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Value);
        Call && isa_and_nonnull<CXXConversionDecl>(Call->getDirectCallee()))
      Value = Call->getImplicitObjectArgument()->IgnoreImplicit();
    const QualType From = Value->getType();
    const StringRef To = Tree.toolkitClass(Made.getType());
    if (!isKnown(From) || To.empty())
      return;
    const bool IsToHalf = To == "__half";
    const uint64_t IntegerBits =
        !IsToHalf && From->isIntegerType() ? Tree.context().getTypeSize(From) : 0;
    if (IntegerBits == 32 ? isSmallInteger(Tree, *Value)
                          : IntegerBits != 64 &&
                                Tree.toolkitClass(From) != (IsToHalf ? "__nv_bfloat16" : "__half"))
      return;
    Conversion Found{IsToHalf ? "__half" : "__hip_bfloat16", Tree.isInInstantiation(Made)};
    // The other format converts through a float, whatever it then becomes.
    if (Found.IsInTemplate && IntegerBits) {
      Found.Doubt = IntegerBits == 64
                        ? "HIP's bfloat16 cannot be made from a 64-bit integer"
                        : "HIP may round an integer above 2^24 twice on its way to a bfloat16";
      Found.Level = IntegerBits == 64 ? Severity::Error : Severity::Warning;
    }
    if (const Argument Tokens = Tree.tokensOf(Value->getSourceRange()); Tokens.first)
      Conversions.try_emplace(Tokens, std::move(Found));
  }

  /// Whether a float is sure to hold the value.
  static bool isSmallInteger(const Ast &Tree, const Expr &Value) {
    const std::optional<int64_t> Constant = Tree.valueOf(Value);
    return Value.getType()->isEnumeralType() || Value.refersToBitField() ||
           (Constant && std::abs(*Constant) <= 1 << 24);
  }

  void noteInteger(const Ast &Tree, const CastExpr &Cast) {
    const auto &Call = *cast<CXXMemberCallExpr>(Cast.getSubExpr()->IgnoreImpCasts());
    const Expr &Value = *Call.getImplicitObjectArgument()->IgnoreImplicit();
    const Argument Tokens = Tree.tokensOf(Value.getSourceRange());
    const QualType To = Cast.getType();
    if (!isKnown(To) || !To->isBuiltinType() ||
        (Tokens.first && Tree.hasErrorAround(*Tokens.first)))
      return;
    if (!Tokens.first) {
      if (const std::optional<Span> Use = Tree.bytesOf(Value.getSourceRange()))
        InMacros.try_emplace(Use->Begin, *Use);
      return;
    }
    // An #if may give an alias another type, so the project's own name for it is kept.
    const auto *Alias = To->getAs<TypedefType>();
    const bool IsGlobalAlias =
        Alias && Alias->getDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit();
    Conversion Found{IsGlobalAlias ? Alias->getDecl()->getName().str() : Tree.nameOf(To),
                     Tree.isInInstantiation(Cast)};
    if (To->getAs<SubstTemplateTypeParmType>() || (!IsGlobalAlias && mayVary(Tree, To)))
      Found.Doubt = Unsaturated;
    const auto [Known, IsNew] = Conversions.try_emplace(Tokens, Found);
    if (!IsNew && Known->second.Target != Found.Target && Known->second.Doubt.empty())
      Known->second.Doubt = Unsaturated;
  }

  void noteAssignment(const Ast &Tree, const CXXOperatorCallExpr &Call) {
    const Token &Sign = Tree.tokenAt(Call.getOperatorLoc());
    const Expr &Target = *Call.getArg(0);
    const StringRef Class = Tree.toolkitClass(Target.getType());
    const Token *First = Tree.tokensOf(Target.getSourceRange()).first;
    if (!Sign.next().is("{") || !Sign.next().match() || Class.empty() || !First)
      return;
    const bool IsSure = !mayVary(Tree, Target.getType()) && !Tree.isInInstantiation(Call);
    Assignments.try_emplace(&Sign, Assignment{First, !IsSure              ? ""
                                                     : Class == "__half2" ? "__half2"
                                                                          : "__hip_bfloat162"});
  }

  void noteBits(const Ast &Tree, const InitListExpr &List) {
    if (!List.isSemanticForm() || Tree.toolkitClass(List.getType()).empty())
      return;
    for (const Expr *Value : List.inits()) {
      if (!Value || isa<ImplicitValueInitExpr>(Value) || Value->getType()->isRecordType())
        continue;
      const auto [First, Last] = Tree.tokensOf(Value->getSourceRange());
      const bool IsNamed = First && First->previous().is("=") && List.getNumInits() == 1;
      if (First && !IsNamed && !(First == Last && integerValue(First->Text) == 0))
        Wraps.try_emplace({First, Last}, "half_bits");
    }
  }

  std::map<Argument, StringRef> Wraps, Casts; ///< with the function, and with the type as spelt
  std::map<Argument, Conversion> Conversions;
  std::map<size_t, Span> InMacros; ///< the uses of macros that convert to an integer
  std::map<const Token *, Assignment> Assignments; ///< by their signs
};

} // namespace

HIPSHIFT_RULE(SmallFloat)

} // namespace hipshift

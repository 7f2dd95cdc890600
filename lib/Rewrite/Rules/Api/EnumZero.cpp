// Ports the code that counts on a constant being 0, where HIP gives it another number.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// The constant of \p Type that is 0 in CUDA and not in HIP, or null.
const Mapping *movedZero(const Tables &Rows, const Mapping &Type) {
  static const std::vector<const Mapping *> Zeros = [] {
    std::vector<const Mapping *> Found;
    for (const Mapping &Row : allMappings())
      if (Row.Kind == NameKind::Enumerator && Row.CudaForm.ends_with(" 0"))
        Found.push_back(&Row);
    return Found;
  }();
  if (Type.traits().RenumberedEnum.empty())
    return nullptr;
  for (const Mapping *BuiltIn : Zeros)
    if (const Mapping *Row = BuiltIn->enumType() == Type.traits().RenumberedEnum
                                 ? Rows.name(BuiltIn->Cuda)
                                 : nullptr;
        Row && !Row->HipForm.empty() && Row->HipForm != "0")
      return Row;
  return nullptr;
}

/// The names of such types, and of the structs that have a member of one.
TokenList typeNames(const SourceFile &File) {
  TokenList Names;
  for (const Token *T : File.tableNames()) {
    if (!movedZero(File.tables(), *T->Row))
      continue;
    Names.push_back(T);
    if (const Token &Keyword = T->parent().is("{") ? keywordOfBrace(T->parent()) : Token::none();
        Keyword.isAny({"struct", "class"}))
      if (const Token &Name = Keyword.next().is("{") ? T->parent().skip() : Keyword.next();
          Name.isIdentifier())
        Names.push_back(&Name);
  }
  return Names;
}

/// False for the usual uses, which no number can matter to.
bool mayMatter(const SourceFile &File, const Token &T) {
  const Token &Before = T.previous(), &After = T.next();
  if (After.isIdentifier() || After.isAny({".", "->", "==", "!="}) || Before.isAny({"==", "!="}))
    return false;
  if (After.is("="))
    return After.next().is("{") || After.next().next().isAny({"(", "{"}) || T.parent().is("(");
  const bool IsInList = After.isAny({",", ")"}) && T.parent().is("(");
  return !IsInList || !((calleeAround(T).Row && Before.isAny({"(", ",", "."})) ||
                        (Before.Row && Before.Row->isType()) || isSurelyDeclared(File, T));
}

class EnumZero : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    const WordSet Names = namesWithTypes(Ctx, cached<typeNames>);
    if (Names.empty())
      return {};
    TokenList Uses = Ctx.source().usesIf([&](StringRef Word) { return Names.has(Word); });
    llvm::erase_if(Uses,
                   [&](const Token *T) { return !Ctx.isCuda(*T) || !mayMatter(Ctx.source(), *T); });
    return Ctx.places(Uses);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto Enum = expr(hasType(hasUnqualifiedDesugaredType(enumType()))).bind("value");
    const auto Truth = castExpr(hasCastKind(CK_IntegralToBoolean), hasSourceExpression(Enum));
    Tree.forEachMatch(
        expr(anyOf(unaryOperator(hasOperatorName("!"), hasUnaryOperand(Truth)).bind("negation"),
                   Truth)),
        [&](const BoundNodes &Nodes) {
          noteTest(Tree, *Nodes.getNodeAs<Expr>("value"),
                   Nodes.getNodeAs<UnaryOperator>("negation"));
        });
    const internal::VariadicDynCastAllOfMatcher<Stmt, CXXScalarValueInitExpr> EmptyCall;
    Tree.forEach<Expr>(expr(anyOf(initListExpr(), EmptyCall())),
                       [&](const Expr &Value) { noteValue(Tree, Value); });
    Tree.forEach<VarDecl>(
        varDecl(hasGlobalStorage(), isDefinition(), unless(hasInitializer(expr()))),
        [&](const VarDecl &Variable) {
          const Token &Name = Tree.tokenAt(Variable.getLocation());
          const Mapping *Zero = zeroOf(Tree, Variable.getType());
          if (Zero && Name.next().isAny({";", ","}) &&
              !Variable.getType()->getAs<SubstTemplateTypeParmType>())
            Insertions.try_emplace(&Name, " = " + Zero->Hip.str());
        });
    Tree.forEach<Expr>(expr(anyOf(callExpr(), recoveryExpr())),
                       [&](const Expr &Call) { noteFill(Tree, Call); });
    noteNumbers(Tree, Enum);
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Value, Is] : Tests)
      if (Ctx.isCuda(*Value.first))
        compare(Out, Value, Is);
    for (const auto &[After, Text] : Insertions)
      if (Ctx.isCuda(*After))
        Out.insertAfter(*After, Text);
    for (const auto &[At, Is] : Doubts)
      if (*At && Ctx.isCuda(*At))
        Out.report(Severity::Warning, *At,
                   fmt::format("{}, and '{}' is 0 in CUDA and {} in HIP; write the constant's name",
                               Is.What, Is.Zero->Cuda, Is.Zero->HipForm));
  }

private:
  struct Test {
    const Mapping *Zero;
    const Token *Negation;
    bool IsCompound;
  };

  struct Doubt {
    const Mapping *Zero;
    std::string What;
  };

  static const Mapping *zeroOf(const Ast &Tree, QualType Type) {
    if (!isKnown(Type) || !Type->isEnumeralType())
      return nullptr;
    const Mapping *Row =
        Tree.findRow(Type, [&](const Mapping &Each) { return movedZero(Tree.tables(), Each); });
    return Row ? movedZero(Tree.tables(), *Row) : nullptr;
  }

  /// A macro or a template may put another type in the same place.
  static bool isOnlyMeaning(const Ast &Tree, const Expr &Value) {
    return !Value.getBeginLoc().isMacroID() && !Value.getEndLoc().isMacroID() &&
           !Value.getType()->getAs<SubstTemplateTypeParmType>() &&
           Tree.tokensOf(Value.getSourceRange()).first;
  }

  void noteTest(const Ast &Tree, const Expr &Value, const UnaryOperator *Negation) {
    const Mapping *Zero = zeroOf(Tree, Value.getType());
    if (!Zero)
      return;
    if (!isOnlyMeaning(Tree, Value) || (Negation && Negation->getOperatorLoc().isMacroID())) {
      Doubts.try_emplace(&Tree.tokenAt(Value.getExprLoc()), Zero,
                         "this is tested as true or false");
      return;
    }
    const bool IsCompound = isa<BinaryOperator, ConditionalOperator>(Value.IgnoreImpCasts());
    Test &Found =
        Tests.try_emplace(Tree.tokensOf(Value.getSourceRange()), Zero, nullptr, IsCompound)
            .first->second;
    if (Negation)
      Found.Negation = &Tree.tokenAt(Negation->getOperatorLoc());
  }

  /// `{}` and `Type()`, and the members that braces leave out.
  void noteValue(const Ast &Tree, const Expr &Value) {
    const auto *List = dyn_cast<InitListExpr>(&Value);
    const Token &Close = Tree.tokenAt(Value.getEndLoc());
    if (const Mapping *Zero = zeroOf(Tree, Value.getType());
        Zero && Close && &Close.previous() == &Close.match()) {
      if (isOnlyMeaning(Tree, Value))
        Insertions.try_emplace(&Close.previous(), Zero->Hip);
      else
        Doubts.try_emplace(&Close, Zero, "this value is zero-initialised");
    }
    const RecordDecl *Record =
        List && isKnown(Value.getType()) ? Value.getType()->getAsRecordDecl() : nullptr;
    if (!Record || Record->isUnion() || !List->isSemanticForm() || !Close)
      return;
    // The values of any base classes come first.
    const auto Fields = llvm::to_vector(Record->fields());
    for (const auto [Field, Given] : llvm::zip(Fields, List->inits().take_back(Fields.size()))) {
      const Mapping *Zero = zeroOf(Tree, Field->getType());
      if (Zero && isa_and_nonnull<ImplicitValueInitExpr>(Given) &&
          !isEverAssigned(Tree, Field->getName()))
        Doubts.try_emplace(&Close.match(), Zero,
                           fmt::format("this initialiser leaves '{}' zero", Field->getName()));
    }
  }

  /// `memset(&object, 0, size)` and `bzero`.
  void noteFill(const Ast &Tree, const Expr &Call) {
    const Token &Close = Tree.tokenAt(Call.getEndLoc()), &Name = Close.match().previous();
    const auto Parts = llvm::to_vector(Call.children());
    if (!Close.is(")") || !Name.isAny({"memset", "bzero"}) || Parts.size() < 3 ||
        !isa_and_nonnull<Expr>(Parts[1]))
      return;
    const QualType Address = cast<Expr>(Parts[1])->IgnoreParenCasts()->getType();
    if (isKnown(Address))
      noteZeroed(Tree, Name, QualType(Address->getPointeeOrArrayElementType(), 0), "");
  }

  void noteZeroed(const Ast &Tree, const Token &At, QualType Type, StringRef Member) {
    Type = Tree.context().getBaseElementType(Type);
    if (const Mapping *Zero = zeroOf(Tree, Type);
        Zero && (Member.empty() || !isEverAssigned(Tree, Member)))
      Doubts.try_emplace(&At, Zero,
                         Member.empty() ? "this writes zeros"
                                        : fmt::format("this leaves '{}' zero", Member));
    if (const RecordDecl *Record = isKnown(Type) ? Type->getAsRecordDecl() : nullptr;
        Record && !Record->isInvalidDecl())
      for (const FieldDecl *Field : Record->fields())
        noteZeroed(Tree, At, Field->getType(), Field->getName());
  }

  static bool isEverAssigned(const Ast &Tree, StringRef Member) {
    return llvm::any_of(Tree.main().Source->uses(Member),
                        [](const Token *T) { return isMemberAccess(*T) && T->next().is("="); });
  }

  /// enum-number reports subscripts, constants, and comparisons with numbers.
  void noteNumbers(const Ast &Tree, const internal::Matcher<Expr> &Enum) {
    const auto Number = castExpr(hasCastKind(CK_IntegralCast), hasSourceExpression(Enum),
                                 unless(hasType(hasUnqualifiedDesugaredType(enumType()))));
    const auto Operand = expr(anyOf(Number, explicitCastExpr(hasSourceExpression(Number))));
    const auto Use = anyOf(
        binaryOperator(unless(hasAnyOperatorName("==", "!=", ",")), hasEitherOperand(Operand)),
        returnStmt(hasReturnValue(Operand)), declStmt(has(varDecl(hasInitializer(Operand)))),
        callExpr(
            unless(cxxOperatorCallExpr()),
            forEachArgumentWithParam(
                expr(Enum), parmVarDecl(hasType(builtinType()), unless(hasType(booleanType()))))));
    Tree.forEachMatch(stmt(Use), [&](const BoundNodes &Nodes) {
      const Expr &Value = *Nodes.getNodeAs<Expr>("value");
      const Token &At = Tree.tokenAt(Value.IgnoreParenImpCasts()->getExprLoc());
      if (const Mapping *Zero = At.Row ? nullptr : zeroOf(Tree, Value.getType()))
        Doubts.try_emplace(&At, Zero, "this value is converted to an integer");
    });
  }

  static void compare(ChangeBuilder &Out, Argument Value, const Test &Is) {
    const auto [First, Last] = Value;
    const Token &Start = Is.Negation ? *Is.Negation : *First;
    const bool StandsFree = Start.previous().isAny({"(", "return", "=", ",", "&&", "||", ";"}) &&
                            Last->next().isAny({")", ";", "?", ",", "&&", "||"});
    if (Is.Negation)
      Out.replace(*Is.Negation, "");
    Out.wrap(*First, *Last, std::string(!StandsFree + Is.IsCompound, '('),
             fmt::format("{} {} {}{}", Is.IsCompound ? ")" : "",
                         Is.Negation ? "==" : "!=", Is.Zero->Hip, StandsFree ? "" : ")"));
  }

  std::map<Argument, Test> Tests;
  std::map<const Token *, std::string> Insertions; ///< by the token that each follows
  std::map<const Token *, Doubt> Doubts;
};

} // namespace

HIPSHIFT_RULE(EnumZero)

} // namespace hipshift

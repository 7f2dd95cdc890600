// Code that depends on the number of a constant that HIP numbers differently.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

bool isArithmetic(const Token &T) {
  return T.isAny({"+", "-", "*", "/", "%", "<", ">", "<=", ">=", "++", "--", "+=", "-="});
}

bool isIntegerType(const Token &T) {
  return T.isAny(
      {"int", "unsigned", "long", "short", "char", "size_t", "int32_t", "uint32_t", "int64_t"});
}

StringRef cudaValue(const Mapping &Row) { return Row.CudaForm.rsplit(' ').second; }

bool isRenumbered(const Mapping &Row) {
  return Row.Kind == NameKind::Enumerator && !Row.HipForm.empty() && !Row.CudaForm.empty() &&
         cudaValue(Row) != Row.HipForm;
}

bool isWholeSubscript(const Token &Operand) {
  const Token *Before = &Operand.previous();
  if (Before->is(")") && isIntegerType(Before->previous()))
    Before = &Before->match().previous();
  return Before->is("[") && Operand.next().is("]");
}

bool isRenumberedType(const Mapping &Row) { return !Row.traits().RenumberedEnum.empty(); }

/// The names of such types, and of the functions that return one.
TokenList renumberedNames(const SourceFile &File) {
  TokenList Names;
  llvm::DenseSet<const Mapping *> Seen;
  llvm::copy_if(File.tableNames(), std::back_inserter(Names), [&](const Token *T) {
    StringRef Result = T->Row->Kind == NameKind::Function ? T->Row->CudaForm.split(" (").first : "";
    Result.consume_front("enum ");
    const Mapping *Type = !Seen.insert(T->Row).second ? nullptr
                          : Result.empty()            ? T->Row
                                                      : File.tables().name(Result);
    return Type && isRenumberedType(*Type);
  });
  return Names;
}

bool isStatus(const Mapping &Type) {
  return Type.Hip.contains_insensitive("status") || Type.Hip.contains("Result") ||
         Type.Hip == "hipError_t";
}

/// Those for which even 0 may mean something else. It means success in every status.
TokenList renumberedNonStatuses(const SourceFile &File) {
  TokenList Names = File.derived<renumberedNames>();
  llvm::erase_if(Names, [](const Token *T) { return !T->Row->isType() || isStatus(*T->Row); });
  return Names;
}

bool isLoneNumber(const Token &T) {
  return T.Kind == TokenKind::Number && !isArithmetic(T.next()) && !isArithmetic(T.previous());
}

class EnumNumber : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    const auto MayMatter = [](const Token &T) {
      return T.isIdentifier() && (numberBeside(T) || isSubscript(T) || isSwitchedOn(T));
    };
    if (llvm::none_of(Ctx.source().tokens(), MayMatter))
      return {};
    const WordSet Any = namesWithTypes(Ctx, cached<renumberedNames>);
    std::optional<WordSet> NoStatus;
    std::vector<Place> Names;
    for (const Token &T :
         each(Ctx.source().usesIf([&](StringRef Word) { return Any.has(Word); }))) {
      const Token &Number = numberBeside(T);
      if (Number.is("0") && !NoStatus)
        NoStatus = namesWithTypes(Ctx, cached<renumberedNonStatuses>);
      const bool Matters =
          Number.is("0") ? NoStatus->has(T.Text) : Number || isSubscript(T) || isSwitchedOn(T);
      if (Matters && Ctx.isEditable(T))
        Names.push_back(Ctx.place(T));
    }
    return Names;
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto Enum =
        ignoringParenCasts(expr(hasType(hasUnqualifiedDesugaredType(enumType()))).bind("enum"));
    const auto Number = ignoringParenImpCasts(integerLiteral().bind("number"));

    const auto Compared = binaryOperator(hasAnyOperatorName("==", "!="),
                                         hasOperands(ignoringParenImpCasts(Enum), Number));
    // C assigns a number to an enum, where the parse, which is C++, refuses it.
    const auto Assigned = recoveryExpr(has(expr(Enum)), has(expr(Number)));
    const auto Label = switchStmt(
        hasCondition(Enum), forEachSwitchCase(caseStmt(hasCaseConstant(ignoringImplicit(Number)))));
    const auto Index =
        anyOf(arraySubscriptExpr(hasIndex(Enum)),
              cxxOperatorCallExpr(hasOverloadedOperatorName("[]"),
                                  hasArgument(1, allOf(hasType(isInteger()), Enum))));
    Tree.forEachMatch(stmt(anyOf(Compared, Assigned, Label, Index)), [&](const BoundNodes &Nodes) {
      const Expr &Value = *Nodes.getNodeAs<Expr>("enum");
      const Token &Name = Tree.tokenAt(Value.getExprLoc());
      const Mapping *Type = Tree.findRow(Value.getType(), isRenumberedType);
      // checkConstant() reports a constant of CUDA's.
      if (!Type || (Name.Row && Name.Row->Kind == NameKind::Enumerator))
        return;
      const auto *Literal = Nodes.getNodeAs<Expr>("number");
      if (const Token &At = Literal ? Tree.tokenAt(Literal->getExprLoc()) : Name;
          !Literal || isBesideOperator(At))
        Uses.try_emplace(&At, Type);
    });
    Tree.forEachMatch(
        varDecl(hasInitializer(recoveryExpr(has(expr(Number))))).bind("variable"),
        [&](const BoundNodes &Nodes) {
          if (const Mapping *Type =
                  Tree.findRow(Nodes.getNodeAs<VarDecl>("variable")->getType(), isRenumberedType))
            Uses.try_emplace(&Tree.tokenAt(Nodes.getNodeAs<Expr>("number")->getExprLoc()), Type);
        });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames()) {
      if (isRenumbered(*T->Row))
        checkConstant(Out, *T);
      else if (isRenumberedType(*T->Row))
        checkCast(Ctx, Out, *T);
      else if (T->Row->Kind == NameKind::Function && Ctx.mayBeC())
        checkArguments(Ctx, Out, *T);
    }
    for (const auto &[At, Type] : Uses) {
      if (!Ctx.isEditable(*At))
        continue;
      if (At->Kind == TokenKind::Number)
        checkNumber(Ctx, Out, *At, *Type);
      else
        Out.report(Severity::Warning, *At,
                   fmt::format("this index is a '{}', whose constants HIP numbers differently; "
                               "replace the look-up with a switch on the constants' names",
                               Type->Cuda));
    }
  }

private:
  static bool isBesideOperator(const Token &Number) {
    return isLoneNumber(Number) && (Number.previous().isAny({"==", "!=", "=", "case"}) ||
                                    Number.next().isAny({"==", "!="}));
  }

  /// The number that the operand with \p Name in it is compared with or given, or none.
  static const Token &numberBeside(const Token &Name) {
    const Token *After = &Name.next(), *First = &Name;
    while (After->opens() || (After->is(")") && !After->match().previous().isIdentifier()))
      After = &After->skip();
    while (isMemberAccess(*First))
      First = &First->previous().previous();
    if (After->isAny({"==", "!=", "="}) && isLoneNumber(After->next()))
      return After->next();
    const Token &Before = First->previous();
    return Before.isAny({"==", "!="}) && isLoneNumber(Before.previous()) ? Before.previous()
                                                                         : Token::none();
  }

  static bool isSubscript(const Token &Name) {
    return !Name.Row && (Name.parent().is("[") || Name.parent().parent().is("["));
  }

  static bool isSwitchedOn(const Token &Name) {
    const Token &Body = Name.parent().skip();
    if (!Name.parent().previous().is("switch") || !Body.is("{"))
      return false;
    for (const Token *T = &Body.next(); *T && !T->is("}"); T = &T->skip())
      if (T->is("case") && T->next().Kind == TokenKind::Number)
        return true;
    return false;
  }

  static void checkConstant(ChangeBuilder &Out, const Token &T) {
    const Token &Before = T.previous();
    // `f<CUBLAS_OP_N>` is no comparison, nor is a range up to a last constant a number.
    const bool InTemplate = Before.isAny({"<", ","}) && T.next().isAny({">", ",", ">>"});
    const bool IsCompared = !InTemplate && (isArithmetic(Before) || isArithmetic(T.next()));
    const bool IsWithNumber =
        (Before.isAny({"==", "!="}) && Before.previous().Kind == TokenKind::Number) ||
        (T.next().isAny({"==", "!="}) && T.next().next().Kind == TokenKind::Number);
    const bool IsStored = (Before.is(")") && isIntegerType(Before.previous())) ||
                          (Before.is("(") && Before.previous().is(">") &&
                           isIntegerType(Before.previous().previous()));
    if (IsCompared || IsWithNumber || IsStored || isWholeSubscript(T))
      Out.report(Severity::Warning, T,
                 fmt::format("this depends on the numeric value of '{}', which is {} in CUDA and "
                             "{} in HIP; compare with the constant instead of computing with it",
                             T.Text, cudaValue(*T.Row), T.Row->HipForm));
  }

  /// `(type)value`, `static_cast<type>(value)` and `type(value)`.
  static void checkCast(const Context &Ctx, ChangeBuilder &Out, const Token &Type) {
    const Token &Before =
        isTagKeyword(Type.previous()) ? Type.previous().previous() : Type.previous();
    const Token *Value = &Token::none();
    const bool IsInBrackets = Before.is("(") && Type.next().is(")") &&
                              (!Before.previous().isIdentifier() || Before.previous().is("return"));
    const bool IsCalled = Type.next().is("(") && !Type.next().next().isAny({"*", ")", "&"}) &&
                          Before.isAny({"=", "(", ",", "return"});
    if (IsInBrackets || IsCalled)
      Value = &Type.next().next();
    else if (Before.is("<") && Before.previous().is("static_cast"))
      Value = &Type.next().next().next();
    while (Value->is("("))
      Value = &Value->next();

    if (Value->Kind == TokenKind::Number)
      checkNumber(Ctx, Out, *Value, *Type.Row);
    // A status that went through an int and comes back has kept HIP's number.
    else if (Value->isIdentifier() && !Value->Row && !isStatus(*Type.Row) &&
             !Value->isAny({"const", "noexcept", "override"}))
      Out.report(
          Severity::Warning, Type,
          fmt::format(
              "HIP numbers the constants of '{}' differently, so this conversion is right only if "
              "the integer came from one of them; use the constants' names instead of numbers",
              Type.Text));
  }

  /// C converts a number to an enum without a cast.
  static void checkArguments(const Context &Ctx, ChangeBuilder &Out, const Token &Function) {
    const std::vector<Argument> Arguments =
        argumentsOf(Function.next()).value_or(std::vector<Argument>());
    if (Function.Row->call().Legacy.contains(Arguments.size()))
      return;
    for (const auto &[Index, Given] : llvm::enumerate(Arguments)) {
      StringRef Name = Function.Row->parameter(Index);
      Name.consume_front("enum ");
      if (const Mapping *Type = Ctx.tables().name(Name);
          Type && isRenumberedType(*Type) && Given.first == Given.second)
        checkNumber(Ctx, Out, *Given.first, *Type);
    }
  }

  static void checkNumber(const Context &Ctx, ChangeBuilder &Out, const Token &Number,
                          const Mapping &Type) {
    const std::optional<int64_t> Value =
        Number.Kind == TokenKind::Number && !Number.previous().is("-") ? integerValue(Number.Text)
                                                                       : std::nullopt;
    if (!Value || (*Value == 0 && isStatus(Type)))
      return;
    const std::string Form = fmt::format("{} {}", Type.traits().RenumberedEnum, *Value);
    for (const Mapping *Row : Ctx.tables().rows())
      if (Row->CudaForm == Form && isRenumbered(*Row))
        return Out.report(Severity::Warning, Number,
                          fmt::format("{} is '{}' in CUDA, but '{}' is {}; write the constant's "
                                      "name instead of the number",
                                      *Value, Row->Cuda, Row->Hip, Row->HipForm));
  }

  /// The numbers and the indices that depend on an enum's values, each with that enum.
  std::map<const Token *, const Mapping *> Uses;
};

} // namespace

HIPSHIFT_RULE(EnumNumber)

} // namespace hipshift

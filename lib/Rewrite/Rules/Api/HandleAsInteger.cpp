// Casts for the types that are integers in CUDA and pointers in HIP, such as CUdeviceptr.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Sema/Prelude.h"
#include "Syntax/Declarations.h"

#include "clang/AST/ParentMapContext.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace hipshift {
namespace {

using namespace clang;

constexpr StringRef ToInteger = "(unsigned long long)", ToBytes = "(char *)";

TokenList handleNames(const SourceFile &File) {
  TokenList Names;
  llvm::copy_if(File.tableNames(), std::back_inserter(Names),
                [](const Token *T) { return T->Row->isType() && T->Row->traits().IntegerBits; });
  return Names;
}

TokenList handleUsers(const SourceFile &File) {
  return withTakers(File, File.derived<handleNames>());
}

/// Whether CUDA's function \p Callee has a handle as the parameter for the argument at \p First.
bool takesHandleAt(const Token &Callee, const Token &First) {
  size_t Index = 0;
  for (const Token *T = &Callee.next().next(); *T && T < &First; T = &T->skip())
    Index += T->is(",");
  const Mapping *Type = findName(Callee.Row->parameter(Index));
  return Type && Type->traits().IntegerBits;
}

bool isWholeArgument(const Token &T) {
  return T.previous().isAny({"(", ","}) && T.next().isAny({",", ")"});
}

/// A use that needs no cast whatever its type: a plain declaration, an address, or the argument of
/// a texture fetch or of one of CUDA's functions.
bool isHarmless(const SourceFile &File, const Token &T) {
  const Token &Name =
      T.Row && T.Row->isType() ? (T.next().is("*") ? T.next().next() : T.next()) : T;
  const bool IsZero = Name.next().is("=") && Name.next().next().is("0") &&
                      Name.next().next().next().isAny({";", ","});
  if (IsZero || (Name.next().isAny({";", ",", ")", "["}) && Name.isIdentifier() &&
                 isSurelyDeclared(File, Name)))
    return true;
  const Token &Callee = beforeTemplateArguments(T.parent().previous());
  const bool IsAddress = T.previous().is("&") && T.previous().previous().isAny({"(", ","}) &&
                         T.next().isAny({",", ")"});
  const bool IsFetched = (Callee.Text.starts_with("tex") || Callee.Text.starts_with("surf"));
  return !T.Row && (IsAddress || (isWholeArgument(T) &&
                                  (IsFetched || (Callee.Row && takesHandleAt(Callee, T)))));
}

/// Whether the call of CUDA's function \p Name may give an integer where HIP takes a pointer.
bool mayPassInteger(const Token &Name, const WordSet &Handles) {
  for (const auto &[First, Last] : Name.Row->Kind == NameKind::Function
                                       ? argumentsOf(Name.next()).value_or(std::vector<Argument>())
                                       : std::vector<Argument>())
    if (takesHandleAt(Name, *First) && (First != Last || !Handles.has(First->Text)))
      return true;
  return false;
}

/// What a parameter of CUDA's takes: a handle, or the address of one.
struct HandleParameter {
  const Mapping *Type = nullptr;
  bool IsAddress = false;
};

bool isFetch(StringRef Word) {
  const bool IsSurface = Word.consume_front("surf");
  return (IsSurface || Word.consume_front("tex")) &&
         (Word.starts_with("Cubemap") ||
          (Word.size() > 1 && llvm::isDigit(Word[0]) && Word[1] == 'D'));
}

/// For the argument at \p First. A fetch has no row, and is known by its name.
HandleParameter parameterFor(const Token &First) {
  const Token &Callee = beforeTemplateArguments(First.parent().previous());
  const auto Arguments =
      Callee.Row || isFetch(Callee.Text) ? argumentsOf(First.parent()) : std::nullopt;
  if (!Arguments)
    return {};
  const size_t Index = std::ranges::find(*Arguments, &First, &Argument::first) - Arguments->begin();
  if (isFetch(Callee.Text)) {
    const bool ReturnsValue = Callee.next().is("<") && !Callee.Text.ends_with("write") &&
                              !Arguments->front().first->is("&");
    if (Index !=
        (ReturnsValue || (Callee.Text[0] == 't' && !Arguments->front().first->is("&")) ? 0 : 1))
      return {};
    return {findName(Callee.Text[0] == 't' ? "cudaTextureObject_t" : "cudaSurfaceObject_t")};
  }
  StringRef Name = Callee.Row->Kind == NameKind::Function ? Callee.Row->parameter(Index) : "";
  const bool IsAddress = Name.consume_back(" *");
  const Mapping *Type = findName(Name);
  return Type && Type->traits().IntegerBits ? HandleParameter{Type, IsAddress} : HandleParameter();
}

/// Text around the tokens, or in their place. Outer ones sort first.
struct Change {
  const Token *First, *Last;
  enum class Form : uint8_t { Enclose, Prefix, Suffix, Replace, Report } How;
  std::string Text;

  auto key() const { return std::tuple(First->Offset, ~Last->Offset, How, Text); }
  bool operator<(const Change &Other) const { return key() < Other.key(); }
};

/// Arithmetic is done on integers, and its result becomes a pointer again where one is wanted. The
/// common `address + bytes` is done on a `char *` instead.
class Caster {
public:
  Caster(const Context &Ctx, const Ast &Tree, const std::map<unsigned, const Mapping *> &Handles,
         std::set<Change> &Changes)
      : Ctx(Ctx), Tree(Tree), Handles(Handles), Changes(Changes) {}

  void visit(const Expr &E) {
    if (const auto *Update = dyn_cast<CompoundAssignOperator>(&E); Update && handleOf(E))
      return rewriteUpdate(*Update);
    if (const auto *Step = dyn_cast<UnaryOperator>(&E);
        Step && Step->isIncrementDecrementOp() && handleOf(E))
      return refuse(
          E, *handleOf(E),
          "cannot be incremented or decremented; write the arithmetic out, with a cast to char *");
    if (const auto *Cast = dyn_cast<CXXNamedCastExpr>(&E); Cast && handleOf(E))
      loosen(*Cast);
    if (isa<ParenExpr, ImplicitCastExpr, ConstantExpr, FullExpr, MaterializeTemporaryExpr,
            InitListExpr>(E))
      return;
    const Use Where = useOf(E);
    if (fitArgument(E))
      return;
    if (isPointer(E)) {
      if (isArithmetic(&E))
        return;
      if (const Mapping *Wanted = handleOf(*Where.Outer);
          Wanted && isOtherHandle(E, *Wanted) && !isArithmetic(Where.Parent) &&
          !llvm::isa_and_present<ExplicitCastExpr>(Where.Parent))
        return cast(E, Wanted->Hip, *Wanted);
      if (isOffset(Where.Parent))
        prefix(E, ToBytes);
      else if (wantsInteger(E, Where))
        prefix(E, ToInteger);
    } else if (const Mapping *Wanted = handleOf(*Where.Outer);
               Wanted && !isZero(E) && wantsPointer(Where)) {
      const bool IsSimple = !isa<BinaryOperator, AbstractConditionalOperator>(E) ||
                            isa<ParenExpr>(Where.Outer->IgnoreImplicit());
      add(IsSimple ? *Where.Outer : E, IsSimple ? Change::Form::Prefix : Change::Form::Enclose,
          fmt::format("({})", Wanted->Hip), *Wanted);
    }
  }

private:
  /// An expression with its parentheses and conversions, and what holds those.
  struct Use {
    const Expr *Outer;
    const Stmt *Parent = nullptr;
    const Decl *Declared = nullptr;
  };

  Use useOf(const Expr &E) const {
    // An element of a list has two parents: the list as it is written, and its conversion.
    const DynTypedNodeList Parents = Tree.context().getParents(E);
    for (const DynTypedNode &Node : Parents)
      if (const Expr *Around = Node.get<Expr>();
          llvm::isa_and_present<ParenExpr, ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr>(
              Around))
        return useOf(*Around);
    return Parents.empty() ? Use{&E} : Use{&E, Parents[0].get<Stmt>(), Parents[0].get<Decl>()};
  }

  /// CUDA has one type for two of HIP's. Any pointer converts to `void *`.
  bool isOtherHandle(const Expr &E, const Mapping &Wanted) const {
    return handleOf(E) && handleOf(E)->Hip != Wanted.Hip && Wanted.HipForm != "void *";
  }

  void cast(const Expr &E, StringRef Type, const Mapping &Handle) {
    add(E,
        isa<BinaryOperator, AbstractConditionalOperator>(E) ? Change::Form::Enclose
                                                            : Change::Form::Prefix,
        fmt::format("({})", Type), Handle);
  }

  /// For a call that the parser cannot resolve: a fetch, or one with the address of another type.
  bool fitArgument(const Expr &E) {
    const auto [First, Last] = Tree.tokensOf(E.getSourceRange());
    if (!First || !First->previous().isAny({"(", ","}) || !Last->next().isAny({",", ")"}) ||
        !isKnown(E.getType()))
      return false;
    const auto [Wanted, IsAddress] = parameterFor(*First);
    const QualType Given = IsAddress ? E.getType()->getPointeeType() : E.getType();
    if (!Wanted ||
        (!IsAddress && !isFetch(beforeTemplateArguments(First->parent().previous()).Text)) ||
        Given.isNull() || !Given->isIntegerType() ||
        (handleOf(Given) ? handleOf(Given)->Hip == Wanted->Hip
                         : Tree.context().getTypeSize(Given) != Wanted->traits().IntegerBits))
      return false;
    if (Wanted->traits().IntegerBits == 32)
      refuse(E, *Wanted,
             "does not fit in the integer that held it; store it in a variable of its own type");
    else
      cast(E, IsAddress ? Wanted->Hip.str() + " *" : Wanted->Hip.str(), *Wanted);
    return true;
  }

  const Mapping *handleOf(const Expr &E) const { return handleOf(E.getType()); }

  const Mapping *handleOf(QualType Type) const {
    const auto *Bits = Type.isNull() ? nullptr : Type->getAs<BitIntType>();
    const auto Found = Bits ? Handles.find(Bits->getNumBits()) : Handles.end();
    return Found == Handles.end() ? nullptr : Found->second;
  }

  static bool isArithmetic(const Stmt *S) {
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(S))
      return Binary->isAdditiveOp() || Binary->isMultiplicativeOp() || Binary->isShiftOp() ||
             Binary->isBitwiseOp();
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(S);
    return Unary && llvm::is_contained({UO_Not, UO_Minus, UO_Plus}, Unary->getOpcode());
  }

  static bool isZero(const Expr &E) {
    const auto *Number = dyn_cast<IntegerLiteral>(E.IgnoreParenImpCasts());
    return isa<GNUNullExpr, ImplicitValueInitExpr, CXXDefaultArgExpr>(E.IgnoreParenImpCasts()) ||
           (Number && Number->getValue().isZero());
  }

  /// Whether it is a pointer once it is ported.
  bool isPointer(const Expr &Given) const {
    const Expr &E = *Given.IgnoreParenImpCasts();
    return handleOf(E) && (!isArithmetic(&E) || isOffset(&E));
  }

  static const BinaryOperator *asSum(const Stmt *S) {
    const auto *Sum = dyn_cast_or_null<BinaryOperator>(S);
    return Sum && Sum->isAdditiveOp() ? Sum : nullptr;
  }

  /// Part of `address + a - b`, whose result is used as an address.
  bool isOffset(const Stmt *S) const {
    const BinaryOperator *Top = asSum(S);
    if (!Top || !handleOf(*Top) || handleOf(*Top)->HipForm != "void *")
      return false;
    while (const BinaryOperator *Outer = asSum(useOf(*Top).Parent))
      Top = Outer;
    const Expr *Left = Top;
    for (; asSum(Left); Left = asSum(Left)->getLHS()->IgnoreParenImpCasts())
      if (handleOf(*asSum(Left)->getRHS()->IgnoreParenImpCasts()))
        return false;
    const Use Where = useOf(*Top);
    const auto *Variable = dyn_cast_or_null<VarDecl>(Where.Declared);
    return !isArithmetic(Left) && !wantsInteger(*Top, Where) && !isComparison(Where.Parent) &&
           !(Variable && Variable->getType()->getContainedAutoType());
  }

  static bool isComparison(const Stmt *S) {
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(S);
    return Binary && Binary->isComparisonOp();
  }

  bool wantsInteger(const Expr &E, const Use &Where) const {
    if (isArithmetic(Where.Parent))
      return true;
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(Where.Parent)) {
      const Expr &Other = Binary->getLHS() == Where.Outer ? *Binary->getRHS() : *Binary->getLHS();
      if (Binary->isCompoundAssignmentOp())
        return Binary->getRHS() == Where.Outer;
      if (Binary->isComparisonOp())
        return asSum(&E) || !((!isArithmetic(Other.IgnoreParenImpCasts()) && isPointer(Other)) ||
                              (Binary->isEqualityOp() && isZero(Other)));
    }
    const QualType Type = Where.Outer->getType();
    if (!Type->isArithmeticType() || Type->isBooleanType() || handleOf(*Where.Outer))
      return false;
    const bool IsCast = llvm::isa_and_present<CStyleCastExpr, CXXFunctionalCastExpr>(Where.Parent);
    return !IsCast || !Type->isIntegerType() || Tree.context().getTypeSize(Type) < 64;
  }

  /// Where the callee is unknown, so is the type that it takes.
  static bool wantsPointer(const Use &Where) {
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(Where.Parent))
      return Binary->getOpcode() == BO_Assign;
    if (const auto *Call = dyn_cast_or_null<CallExpr>(Where.Parent)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      const auto Given = Call->arguments();
      return Callee && !isa<CXXOperatorCallExpr>(Call) &&
             std::distance(Given.begin(), llvm::find(Given, Where.Outer)) < Callee->getNumParams();
    }
    return llvm::isa_and_present<VarDecl, FieldDecl, CXXConstructorDecl>(Where.Declared) ||
           llvm::isa_and_present<ReturnStmt, InitListExpr, CXXConstructExpr, ConditionalOperator>(
               Where.Parent);
  }

  void add(const Expr &E, Change::Form How, std::string Text, const Mapping &Type) {
    if (const auto [First, Last] = Tree.tokensOf(E.getSourceRange()); First)
      Changes.insert({First, Last, How, std::move(Text)});
    else
      refuse(E, Type, "needs a cast inside this macro; write the cast in the macro's definition");
  }

  void prefix(const Expr &E, StringRef Cast) {
    const Mapping &Type = *handleOf(E);
    const Expr &Outer = *useOf(E).Outer;
    if (Type.traits().IntegerBits == 32 && !handleOf(Outer))
      return refuse(
          E, Type,
          "does not fit in the integer that held it; store it in a variable of its own type");
    add(E,
        isa<BinaryOperator, AbstractConditionalOperator>(E) ? Change::Form::Enclose
                                                            : Change::Form::Prefix,
        Cast.str(), Type);
  }

  void refuse(const Expr &E, const Mapping &Type, StringRef Why) {
    const Place At =
        Tree.spelling(Tree.context().getSourceManager().getExpansionLoc(E.getExprLoc()));
    if (At.File == &Ctx.main())
      Changes.insert({At.At, At.At, Change::Form::Report,
                      fmt::format("'{}' is a pointer in HIP, and {}", Type.Hip, Why)});
  }

  /// `p += n` becomes `p = (char *)p + n`.
  void rewriteUpdate(const CompoundAssignOperator &Update) {
    const Mapping &Type = *handleOf(Update);
    const auto [First, Last] = Tree.tokensOf(Update.getLHS()->getSourceRange());
    const auto [Value, ValueEnd] = Tree.tokensOf(Update.getRHS()->getSourceRange());
    if (!First || !Value || &Last->next().next() != Value ||
        Update.getLHS()->HasSideEffects(Tree.context()))
      return refuse(
          Update, Type,
          "cannot be changed by this compound assignment; write it as a plain assignment");
    const StringRef Target = Ctx.source().text().slice(First->Offset, Last->End);
    const Token &Sign = Last->next();
    const bool IsOffset = Type.HipForm == "void *" && Sign.isAny({"+=", "-="});
    Changes.insert(
        {&Sign, &Sign, Change::Form::Replace,
         fmt::format("= {}{} {}",
                     IsOffset ? ToBytes.str() : fmt::format("({})({}", Type.Hip, ToInteger), Target,
                     Sign.Text.drop_back())});
    if (isa<BinaryOperator, AbstractConditionalOperator>(Update.getRHS()->IgnoreImplicit()))
      Changes.insert({Value, ValueEnd, Change::Form::Enclose, ""});
    if (!IsOffset)
      Changes.insert({Value, ValueEnd, Change::Form::Suffix, ")"});
  }

  /// static_cast makes no pointer of an integer, and reinterpret_cast drops no const.
  void loosen(const CXXNamedCastExpr &Cast) {
    const Expr &Value = *Cast.getSubExprAsWritten();
    const QualType From = Value.getType();
    const bool Fails =
        isa<CXXStaticCastExpr>(Cast)
            ? (!isPointer(Value) && !isZero(Value)) || isOtherHandle(Value, *handleOf(Cast))
            : From->isPointerType() && From->getPointeeType().hasQualifiers();
    if (!Fails)
      return;
    const Place Keyword = Tree.spelling(Cast.getOperatorLoc()),
                Close = Tree.spelling(Cast.getAngleBrackets().getEnd());
    if (Keyword.File != &Ctx.main() || Close.File != &Ctx.main())
      return refuse(
          Cast, *handleOf(Cast),
          "needs another cast inside this macro; write a C-style cast in the macro's definition");
    Changes.insert({Keyword.At, &Keyword.At->next(), Change::Form::Replace, "("});
    Changes.insert({Close.At, Close.At, Change::Form::Replace, ")"});
  }

  const Context &Ctx;
  const Ast &Tree;
  const std::map<unsigned, const Mapping *> &Handles;
  std::set<Change> &Changes;
};

class HandleAsInteger : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    for (const ReachedFile *Reached : Ctx.reach().files())
      for (const Token *T : Reached->Source->derived<handleNames>())
        Handles[bitsOfHandle(*T->Row)] = T->Row;
    const std::vector<Passed> Arguments = handleArguments(Ctx.source());
    if (Handles.empty() && Arguments.empty())
      return {};
    const WordSet Names = namesWithTypes(Ctx, cached<handleUsers>);
    TokenList Uses = Ctx.source().usesIf([&](StringRef Word) { return Names.has(Word); });
    llvm::erase_if(Uses, [&](const Token *T) { return isHarmless(Ctx.source(), *T); });
    llvm::copy_if(Ctx.source().tableNames(), std::back_inserter(Uses),
                  [&](const Token *T) { return mayPassInteger(*T, Names); });
    const auto IsImage = [](const Mapping &Row) { return Row.Hip.ends_with("Object_t"); };
    for (const auto &[Last, Wanted] : Arguments)
      if ((Last->isIdentifier() && !Names.has(Last->Text)) ||
          (IsImage(*Wanted) &&
           llvm::any_of(llvm::make_second_range(Handles), [&](const Mapping *Row) {
             return IsImage(*Row) && Row->Hip != Wanted->Hip;
           })))
        Uses.push_back(Last);
    for (const Passed &Each : Arguments)
      Handles.try_emplace(bitsOfHandle(*Each.second), Each.second);
    llvm::erase_if(Uses, [&](const Token *T) { return !Ctx.isEditable(*T); });
    return Ctx.places(Uses);
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    if (Handles.empty())
      return;
    Caster Casts(Ctx, Tree, Handles, Changes);
    using namespace ast_matchers;
    Tree.forEachMatch(expr(unless(isInTemplateInstantiation())).bind("e"),
                      [&](const BoundNodes &Nodes) { Casts.visit(*Nodes.getNodeAs<Expr>("e")); });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Change &C : Changes) {
      if (!Ctx.isEditable(*C.First))
        continue;
      if (C.How == Change::Form::Report)
        Out.report(Severity::Error, *C.First, C.Text);
      else if (C.How == Change::Form::Replace)
        Out.replace(*C.First, *C.Last, C.Text);
      else if (C.How == Change::Form::Suffix)
        Out.wrap(*C.First, *C.Last, "", C.Text);
      else if (C.How == Change::Form::Enclose)
        Out.wrap(*C.First, *C.Last, C.Text + "(", ")");
      else
        Out.wrap(*C.First, *C.Last, C.Text);
    }
  }

private:
  /// An argument's last token, and the handle that its parameter takes.
  using Passed = std::pair<const Token *, const Mapping *>;

  /// Those of the fetches, and of CUDA's functions that take a handle's address or an image.
  static std::vector<Passed> handleArguments(const SourceFile &File) {
    TokenList Callees = File.usesIf(isFetch);
    // Without a template argument it is a fetch from a texture reference.
    llvm::erase_if(Callees, [](const Token *T) { return T->Text[0] == 't' && !T->next().is("<"); });
    llvm::copy_if(File.tableNames(), std::back_inserter(Callees), [](const Token *T) {
      return T->Row->Kind == NameKind::Function &&
             (T->Row->CudaForm.contains("Object") || T->Row->CudaForm.contains("CUdeviceptr *") ||
              T->Row->CudaForm.contains("Handle *"));
    });
    std::vector<Passed> Found;
    for (const Token *Callee : Callees) {
      const Token &Open =
          Callee->next().is("<") ? closingAngle(Callee->next()).next() : Callee->next();
      for (const auto &[First, Last] : argumentsOf(Open).value_or(std::vector<Argument>()))
        if (const Mapping *Type = First->is("(") ? nullptr : parameterFor(*First).Type)
          Found.emplace_back(Last, Type);
    }
    return Found;
  }

  std::map<unsigned, const Mapping *> Handles; ///< by their width in the parse
  std::set<Change> Changes;
};

} // namespace

HIPSHIFT_RULE(HandleAsInteger)

} // namespace hipshift

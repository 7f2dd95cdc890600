#include "Sema/Semantics.h"

#include "Sema/Ast.h"
#include "Syntax/Declarations.h"

#include "clang/AST/ASTLambda.h"

namespace hipshift {
namespace {

using namespace clang;

template <class T> void keepIfSame(T &Known, const T &New, const T &Unknown = T()) {
  if (Known != New)
    Known = Unknown;
}

/// Null if an error or a template's parameter hides it.
QualType typeOf(const NamedDecl &D) {
  QualType Type;
  if (const auto *Value = dyn_cast<ValueDecl>(&D))
    Type = Value->getType();
  else if (const auto *Named = dyn_cast<TypeDecl>(&D))
    Type = D.getASTContext().getTypeDeclType(Named);
  return D.isInvalidDecl() || !isKnown(Type) ? QualType() : Type.getNonReferenceType();
}

Meaning meaningOfDeclaration(const NamedDecl &D, const Ast &Tree, llvm::StringSet<> &TypeNames) {
  Meaning Found;
  const bool IsToolkit = Tree.isFromPrelude(D);
  Found.DeclaredBy = IsToolkit ? Meaning::Origin::Toolkit : Meaning::Origin::Project;
  if (const Place First = Tree.spelling(D.getCanonicalDecl()->getLocation());
      First.File && !IsToolkit)
    Found.Declaration = First.At;
  // Qualifiers are known even where the type is not.
  if (const auto *Value = dyn_cast<ValueDecl>(&D); Value && !Value->getType().isNull()) {
    const QualType Element =
        Tree.context().getBaseElementType(Value->getType().getNonReferenceType());
    if (Element.isVolatileQualified() ||
        (Element->isPointerType() && Element->getPointeeType().isVolatileQualified()))
      Found.IsVolatile = Truth::True;
  }
  const QualType Type = typeOf(D);
  if (Type.isNull())
    return Found;
  Found.Type = TypeNames.insert(Tree.nameOf(Type)).first->first();
  Found.IntegerBits = Type->isIntegerType() ? Tree.context().getIntWidth(Type) : 0;
  Found.IsVolatile = Found.IsVolatile == Truth::True ? Truth::True : Truth::False;
  if (const auto *Value = dyn_cast<ValueDecl>(&D)) {
    Found.IsConstant = Tree.isConstant(*Value);
    Found.Value = Tree.valueOf(*Value);
  }
  return Found;
}

/// Whether \p Name stands in a class whose base is unknown, and may be a member of that base.
bool mayBeInherited(const Ast &Tree, const Token &Name) {
  for (const Token *Open = &Name.parent(); *Open && !Name.previous().is("::");
       Open = &Open->parent())
    if (const Token &Keyword = Open->is("{") ? keywordOfBrace(*Open) : Token::none();
        isTagKeyword(Keyword) && Tree.hasErrorIn({&Keyword, Open}))
      return true;
  return false;
}

/// Where each stretch of the main file runs.
class SpaceMap {
public:
  explicit SpaceMap(const Ast &Tree) {
    using namespace ast_matchers;
    Tree.forEach<FunctionDecl>(functionDecl(hasBody(stmt())),
                               [&](const FunctionDecl &F) { add(Tree, F); });
    Tree.forEach<LambdaExpr>(lambdaExpr(),
                             [&](const LambdaExpr &L) { add(Tree, *L.getCallOperator()); });
    std::ranges::stable_sort(All, {},
                             [](const Entry &E) { return std::pair(E.Bytes.Begin, ~E.Bytes.End); });
    for (size_t I = 0; I < All.size(); ++I)
      All[I].Outer = around(I, All[I].Bytes.Begin);
  }

  Space at(size_t Offset) const {
    const size_t End =
        llvm::partition_point(All, [&](const Entry &E) { return E.Bytes.Begin <= Offset; }) -
        All.begin();
    for (const Entry *E = around(End, Offset); E; E = E->Outer) {
      // One macro may define several functions.
      if (E->Outer && E->Outer->Bytes.Begin == E->Bytes.Begin && E->Outer->Where != E->Where &&
          !E->Inherits)
        break;
      if (!E->Inherits)
        return E->Where;
    }
    return Space::Unknown;
  }

private:
  struct Entry {
    Span Bytes;
    Space Where;
    bool Inherits; ///< a lambda without keywords runs where the function around it does
    const Entry *Outer = nullptr;
  };

  void add(const Ast &Tree, const FunctionDecl &F) {
    if (F.isImplicit() || F.isTemplateInstantiation() || !F.doesThisDeclarationHaveABody())
      return;
    // An error in the declaration may have cost it its keywords.
    const Space Given = Tree.spaceOf(F),
                Where = F.isInvalidDecl() && Given == Space::Host ? Space::Unknown : Given;
    if (const std::optional<Span> Bytes = Tree.bytesOf({F.getLocation(), F.getBody()->getEndLoc()}))
      All.push_back({*Bytes, Where, isLambdaCallOperator(&F) && !F.hasAttr<AnnotateAttr>()});
  }

  /// The innermost of the first \p Count entries that holds \p Offset.
  const Entry *around(size_t Count, size_t Offset) const {
    const Entry *E = Count ? &All[Count - 1] : nullptr;
    while (E && !E->Bytes.contains(Offset))
      E = E->Outer;
    return E;
  }

  std::vector<Entry> All;
};

} // namespace

void Semantics::record(const Ast &Tree, ArrayRef<Place> Wanted) {
  llvm::DenseSet<const Token *> Names;
  for (const Place P : Wanted)
    if (P.At->isIdentifier())
      Names.insert(P.At);
  if (!Names.empty())
    Tree.forEachName(Ast::Scope::Triggered, [&](Place Name, const NamedDecl &Target) {
      if (Names.contains(Name.At) && !Tree.isMisparsed(Target) &&
          !(Tree.isFromPrelude(Target) && mayBeInherited(Tree, *Name.At)))
        add(*Name.At, meaningOfDeclaration(Target, Tree, TypeNames));
    });
  recordSpaces(Tree, Wanted);
}

const Meaning &Semantics::meaningOf(const Token &T) const {
  static const Meaning Unknown;
  const auto Found = Meanings.find(&T);
  return Found == Meanings.end() ? Unknown : Found->second.Known;
}

void Semantics::add(const Token &T, const Meaning &New) {
  const auto [Place, IsNew] = Meanings.try_emplace(&T, Answer{New});
  auto &[Known, HasType] = Place->second;
  keepIfSame(Known.DeclaredBy, New.DeclaredBy);
  keepIfSame(Known.Declaration, New.Declaration);
  if (New.Type.empty()) {
    if (New.IsVolatile == Truth::True)
      Known.IsVolatile = Truth::True;
    return;
  }
  if (!std::exchange(HasType, true))
    Known = {Known.DeclaredBy, Known.Declaration, New.Type, New.IntegerBits,
             New.IsVolatile,   New.IsConstant,    New.Value};
  keepIfSame(Known.Type, New.Type);
  keepIfSame(Known.IntegerBits, New.IntegerBits);
  keepIfSame(Known.IsVolatile, New.IsVolatile, Truth::Unknown);
  keepIfSame(Known.IsConstant, New.IsConstant, Truth::Unknown);
  keepIfSame(Known.Value, New.Value);
}

void Semantics::recordSpaces(const Ast &Tree, ArrayRef<Place> Wanted) {
  const SpaceMap Functions(Tree);
  for (const Place P : Wanted) {
    if (P.File != &Tree.main())
      continue;
    const Macro *Around = P.File->Source->macroOf(*P.At);
    const size_t Own = P.At->Offset;
    for (const size_t Offset : Around ? Tree.expansionsOf(*Around) : ArrayRef(Own))
      if (const Space Found = Functions.at(Offset); Found != Space::Unknown)
        keepIfSame(Spaces.try_emplace(P.At, Found).first->second, Found);
  }
}

} // namespace hipshift

// Keeps the project's own names that are spelt like CUDA's.

#include "Ast.h"
#include "Ownership.h"
#include "Rule.h"
#include "Shims.h"

namespace hipshift {
namespace {

using namespace clang::ast_matchers;

enum Meaning : uint8_t { Own = 1, Cuda = 2, Both = Own | Cuda };

bool isMemberAccess(const Token &T) { return T.previous().isAny({".", "->"}); }

bool isLabelOrOffset(const Token &T) {
  return T.previous().is("goto") ||
         (T.next().is(":") && T.previous().isAny({";", "{", "}"}) && !T.Row->isType()) ||
         (T.previous().is(",") && T.parent().previous().is("offsetof"));
}

/// Names as plain as `cub` and `MAJOR_VERSION` are CUDA's only where nothing else is likely.
bool isOutOfPlace(const Token &T) {
  if (T.Row->has("as-argument"))
    return !T.parent().previous().Row;
  const bool IsAliased = T.previous().is("=") && T.previous().previous().previous().is("namespace");
  return T.Row->Kind == NameKind::Namespace && !T.next().is("::") && !IsAliased &&
         !T.previous().isAny({"namespace", "::"});
}

/// `auto f() -> cudaError_t` looks like `f()->cudaError`.
bool mayBeReturnType(const Token &T) {
  return T.previous().is("->") && T.Row->isType() &&
         T.previous().previous().isAny({")", "]", "const", "noexcept", "mutable", "&", "&&"}) &&
         !T.next().isAny({"(", ".", "->", "[", "==", "!="});
}

class OwnName : public Rule {
public:
  Stage stage() const override { return Stage::Meaning; }

  std::vector<Place> triggers(Context &File) override {
    Claimed = findClaims(File.reach());
    for (const auto &[Row, Name] : Claimed)
      if (Name.OwnsName)
        File.disown(*Row);

    std::vector<Place> Places;
    llvm::DenseSet<const Mapping *> Seen;
    for (const Token *T : File.cudaNames()) {
      const Claims &Name = claimsOf(*T);
      const bool IsInDoubt = !Name.Rivals.empty() || (Name.IsReexported && qualifierOf(*T));
      if (!IsInDoubt || (isMemberAccess(*T) && !mayBeReturnType(*T)))
        continue;
      if (Seen.insert(T->Row).second)
        for (const ReachedDeclaration &D : Name.Rivals)
          Places.push_back({D.File, D.Name});
      Places.push_back({&File.main(), T});
    }
    IsWanted = !Places.empty() || File.options().ParseAlways;
    return Places;
  }

  void match(Context &File, const Ast &Tree) override {
    if (!IsWanted)
      return;
    llvm::DenseMap<const Token *, uint8_t> Found;
    const auto Note = [&](clang::SourceLocation At, const clang::NamedDecl *Target) {
      const Place P = Tree.spelling(At);
      if (P.File == &File.main() && P.At->Row && Target && Target->getIdentifier() &&
          Target->getName() == P.At->Text)
        Found[P.At] |= meaningOf(*Target->getUnderlyingDecl(), *P.At, Tree);
    };
    const auto Each = [&]<class Node>(const auto &Matcher, std::type_identity<Node>, auto Use) {
      Tree.forEach(Ast::Scope::MainFile, Matcher.bind("it"),
                   [&](const BoundNodes &Nodes) { Use(*Nodes.getNodeAs<Node>("it")); });
    };

    Each(namedDecl(unless(anyOf(isImplicit(), usingDecl()))),
         std::type_identity<clang::NamedDecl>(), [&](const clang::NamedDecl &D) {
           // An invalid function may be CUDA's, declared again with a type that we do not know.
           if (!D.isInvalidDecl() || !D.getDeclContext()->getRedeclContext()->isTranslationUnit())
             Note(D.getLocation(), &D);
         });
    Each(expr(anyOf(declRefExpr(), memberExpr(), unresolvedLookupExpr(), unresolvedMemberExpr())),
         std::type_identity<clang::Expr>(), [&](const clang::Expr &E) {
           if (const auto *Reference = llvm::dyn_cast<clang::DeclRefExpr>(&E))
             Note(Reference->getLocation(), Reference->getDecl());
           else if (const auto *Member = llvm::dyn_cast<clang::MemberExpr>(&E))
             Note(Member->getMemberLoc(), Member->getMemberDecl());
           else
             Overloaded.push_back(llvm::cast<clang::OverloadExpr>(&E));
         });
    Each(typeLoc(), std::type_identity<clang::TypeLoc>(), [&](const clang::TypeLoc &Type) {
      if (const auto Alias = Type.getAs<clang::TypedefTypeLoc>())
        Note(Alias.getNameLoc(), Alias.getTypePtr()->getDecl());
      else if (const auto Tag = Type.getAs<clang::TagTypeLoc>())
        Note(Tag.getNameLoc(), Tag.getDecl());
    });
    Each(cxxCtorInitializer(isWritten()), std::type_identity<clang::CXXCtorInitializer>(),
         [&](const clang::CXXCtorInitializer &Initialiser) {
           Note(Initialiser.getMemberLocation(), Initialiser.getAnyMember());
         });
    // A call in a template means what its instances resolve it to, or else any of the candidates.
    for (const clang::OverloadExpr *Call : std::exchange(Overloaded, {}))
      if (!Found.contains(Tree.spelling(Call->getNameLoc()).At))
        for (const clang::NamedDecl *Candidate : Call->decls())
          Note(Call->getNameLoc(), Candidate->getUnderlyingDecl());
    Resolved.insert(Found.begin(), Found.end());
  }

  void run(Context &File) override {
    if (isForeignShim(File.source()))
      for (const Token *T : File.source().tableNames())
        File.keep(*T);
    reportCopiesOfApi(File);
    for (const Token *T : File.cudaNames()) {
      const auto ByAst = Resolved.find(T);
      const uint8_t Means = ByAst != Resolved.end() && !isOutOfPlace(*T)
                                ? ByAst->second
                                : uint8_t{byTokens(File, *T)};
      if (Means == Both)
        File.report(Severity::Warning, *T,
                    fmt::format("'{}' could be the project's own name or CUDA's here, and was "
                                "taken for CUDA's; qualify it, or rename the project's",
                                T->Text));
      else if (Means == Own || isStandInWithoutTarget(File, *T) || isDropped(File, *T))
        File.keep(*T);
    }
  }

private:
  const Claims &claimsOf(const Token &T) const {
    static const Claims Nothing;
    const auto Found = Claimed.find(T.Row);
    return Found == Claimed.end() ? Nothing : Found->second;
  }

  Meaning meaningOf(const clang::NamedDecl &D, const Token &Name, const Ast &Tree) const {
    const Claims &Claim = claimsOf(Name);
    // The parser takes a macro that it does not know for the type, and the next word for the name.
    const bool IsMisread =
        !llvm::isa<clang::TypeDecl>(D) && Tree.spelling(D.getLocation()).At->next().isIdentifier();
    if (Claim.Rivals.empty() && (IsMisread || Name.Row->Kind == NameKind::Namespace))
      return Cuda;
    const clang::DeclContext *Scope = D.getDeclContext();
    while (llvm::isa<clang::EnumDecl>(Scope) && !llvm::cast<clang::EnumDecl>(Scope)->isScoped())
      Scope = Scope->getParent();
    const bool StandsIn = (Claim.HasStandIn || Claim.Stub) && !llvm::isa<clang::ParmVarDecl>(D) &&
                          Scope->getRedeclContext()->isTranslationUnit();
    return StandsIn || Tree.isFromPrelude(D) ? Cuda : Own;
  }

  /// For a branch or a macro that no parse has read, and for code that does not parse.
  Meaning byTokens(const Context &File, const Token &T) const {
    const Claims &Name = claimsOf(T);
    if (const Macro *M = File.source().macroOf(T); M && M->hasParameter(T.Text))
      return Own;
    if (isLabelOrOffset(T) || isOutOfPlace(T))
      return Own;
    if (isMemberAccess(T))
      return mayBeReturnType(T) && (Name.Rivals.empty() || T.next().is("{")) ? Cuda : Own;
    if (const Token &Qualifier = qualifierOf(T)) {
      const bool IsEnumerator = T.Row->Kind == NameKind::Enumerator && Name.Rivals.empty();
      return Qualifier.Row || IsEnumerator || (Name.IsReexported && Name.Rivals.empty()) ? Cuda
                                                                                         : Own;
    }

    Meaning Means = Cuda;
    for (const ReachedDeclaration &D : Name.Rivals) {
      const bool IsGlobal = D.Where == Declaration::Scope::Global;
      const bool IsType = D.What == Declaration::Form::Type;
      if (!D.IsSure || (T.previous().is("::") && !IsGlobal) ||
          (isTagKeyword(T.previous()) && !IsType))
        continue;
      if (IsGlobal && D.What == Declaration::Form::Function && repeatsCudaFunction(D))
        continue;
      if (D.File == &File.main() ? D.Visible.contains(T.Offset) : IsGlobal)
        return Own;
      // A member function's body may lie outside its class, where only the AST follows it.
      if (D.Where != Declaration::Scope::Member || IsType != isUsedAsType(T))
        continue;
      if (T.Row->isType() && !IsType)
        return Own;
      if (startsInMemberFunction(T))
        Means = Both;
    }
    return Means;
  }

  static bool isUsedAsType(const Token &T) {
    return T.Row->isType() && (T.next().isIdentifier() || T.next().isAny({"*", "&", "::", ">"}) ||
                               T.previous().previous().is("sizeof"));
  }

  static bool startsInMemberFunction(const Token &T) {
    const Token *Outermost = &T;
    while (Outermost->parent())
      Outermost = &Outermost->parent();
    for (const Token *Word = &startOfStatement(*Outermost); *Word && Word < Outermost;
         Word = &Word->skip())
      if (Word->is("namespace") ||
          (Word->is("::") && Word->next().next().is("(") &&
           Word->next().next().skip().isAny({"{", ":", "const", "noexcept"})))
        return true;
    return false;
  }

  static bool repeatsCudaFunction(const Declaration &D) {
    const Token &First = startOfStatement(*D.Name);
    return First.is("extern") || opensLinkageBlock(D.Name->parent());
  }

  /// An argument of a call that a hand port defines away.
  static bool isDropped(const Context &File, const Token &T) {
    const Token &Callee = calleeAround(T);
    if (!Callee.Row || !File.isDisowned(*Callee.Row))
      return false;
    return llvm::any_of(File.reach().macros(Callee.Text), [](const ReachedMacro &M) {
      const Macro &Shim = *M.Definition;
      return M.File->isForAmd(*Shim.Name) && Shim.IsFunctionLike &&
             llvm::none_of(Shim.Body,
                           [&](const Token &Word) { return Shim.hasParameter(Word.Text); });
    });
  }

  /// A project's fallback for what HIP lacks is no fault itself; a use that needs CUDA's is. Nor
  /// can it declare the standard type that takes the place of one of CUDA's.
  bool isStandInWithoutTarget(const Context &File, const Token &T) const {
    return (!T.Row->isPortable() || (T.Row->Hip.empty() && T.Row->Kind == NameKind::Function) ||
            (T.Row->isType() && T.Row->Hip.starts_with("uint") && T.Row->Hip.ends_with("_t"))) &&
           claimsOf(T).HasStandIn && declarationAt(File.source(), T);
  }

  void reportCopiesOfApi(Context &File) const {
    for (const Token *T : File.cudaNames()) {
      if (const ReachedFile *Stub = claimsOf(*T).Stub) {
        File.report(Severity::Warning, *Stub->entry()->Name,
                    fmt::format("this header declares '{}' itself and keeps that spelling, while "
                                "this file's uses become HIP's; rename it in the header",
                                T->Text));
        break;
      }
    }
    for (const Token *T : File.source().tableNames()) {
      if (T->Row->Kind != NameKind::Function || !T->Row->isPortable() ||
          !T->Text.starts_with("cu") || !File.isOpen(*T) || !File.isDisowned(*T->Row) ||
          T->inDirective())
        continue;
      if (const auto D = declarationAt(File.source(), *T);
          D && D->Where == Declaration::Scope::Global) {
        // A whole copy of a toolkit header switches on the code that tests for that header.
        const bool IsCopy = llvm::any_of(File.source().macros(), [](const Macro &M) {
          return M.Name->Row && M.Name->Row->has("include");
        });
        File.report(IsCopy ? Severity::Error : Severity::Warning, *T,
                    fmt::format("the project declares '{}' itself, so the name stays; if it is "
                                "loaded from CUDA's library, call HIP's function instead",
                                T->Text));
        break;
      }
    }
  }

  llvm::DenseMap<const Mapping *, Claims> Claimed;
  llvm::DenseMap<const Token *, uint8_t> Resolved;
  std::vector<const clang::OverloadExpr *> Overloaded;
  bool IsWanted = false;
};

} // namespace

HIPSHIFT_RULE(OwnName)

} // namespace hipshift

// Keeps the project's own names that are spelt like CUDA's.

#include "Preprocessor/Shims.h"
#include "Rule.h"
#include "Sema/Ast.h"

namespace hipshift {
namespace {

enum Owner : uint8_t { Own = 1, Cuda = 2, Both = Own | Cuda };

bool isLabelOrOffset(const Token &T) {
  return T.previous().is("goto") ||
         (T.next().is(":") && T.previous().isAny({";", "{", "}"}) && !T.Row->isType()) ||
         (T.previous().is(",") && T.parent().previous().is("offsetof"));
}

/// Names as common as `cub` and `MAJOR_VERSION` count as CUDA's only as a qualifier or as an
/// argument of a CUDA function.
bool isOutOfPlace(const Token &T) {
  if (T.Row->traits().IsOnlyArgument)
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

/// Projects carry their own copies of these libraries, or are these libraries.
bool isOftenCarried(const Mapping &Row) { return Row.Library == "NVTX" || Row.Library == "NCCL"; }

class OwnName : public Rule {
public:
  Stage stage() const override { return Stage::Ownership; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Places;
    llvm::DenseSet<const Mapping *> Seen;
    for (const Token *T : Ctx.cudaNames()) {
      const UserDeclarations &Name = Ctx.declarationsOf(*T->Row);
      const bool IsInDoubt = !Name.Shadowing.empty() || (Name.IsReexported && qualifierOf(*T));
      if (!IsInDoubt || (isMemberAccess(*T) && !mayBeReturnType(*T)))
        continue;
      if (Seen.insert(T->Row).second)
        for (const ReachedDeclaration &D : Name.Shadowing)
          if (D.File == &Ctx.main() || D.Where != Declaration::Scope::Local)
            Places.push_back({D.File, D.Name});
      Places.push_back({&Ctx.main(), T});
    }

    return Places;
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    llvm::DenseMap<const Token *, uint8_t> Found;
    Tree.forEachName(Ast::Scope::MainFile, [&](Place Name, const clang::NamedDecl &Target) {
      // An invalid function may be CUDA's, declared again with a type that the parser lacks.
      const bool IsInvalidGlobal = Target.isInvalidDecl() &&
                                   Target.getDeclContext()->getRedeclContext()->isTranslationUnit();
      if (Name.File == &Ctx.main() && Name.At->Row && !IsInvalidGlobal && !Tree.isMisparsed(Target))
        Found[Name.At] |= ownerOf(Ctx, Target, *Name.At, Tree);
    });
    Resolved.insert(Found.begin(), Found.end());
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (isForeignShim(Ctx.source())) {
      for (const Token *T : Ctx.source().tableNames())
        Out.keep(*T);
      return;
    }
    reportCopiesOfApi(Ctx, Out);
    for (const Token *T : Ctx.cudaNames()) {
      const auto ByAst = Resolved.find(T);
      const uint8_t Means =
          ByAst != Resolved.end() && !isOutOfPlace(*T) ? ByAst->second : uint8_t{byTokens(Ctx, *T)};
      if (Means == Both)
        Out.report(Severity::Warning, *T,
                   fmt::format("'{}' could be the project's own name or CUDA's here, and was "
                               "ported as CUDA's; qualify it, or rename the project's declaration",
                               T->Text));
      else if (Means == Own || isStandInWithoutTarget(Ctx, *T) || isDropped(Ctx, *T))
        Out.keep(*T);
    }
  }

private:
  static Owner ownerOf(const Context &Ctx, const clang::NamedDecl &D, const Token &Name,
                       const Ast &Tree) {
    const UserDeclarations &Declared = Ctx.declarationsOf(*Name.Row);
    // The parser takes a macro that it does not know for the type, and the next word for the name.
    const bool IsMisread =
        !llvm::isa<clang::TypeDecl>(D) && Tree.spelling(D.getLocation()).At->next().isIdentifier();
    if (Declared.Shadowing.empty() && (IsMisread || Name.Row->Kind == NameKind::Namespace))
      return Cuda;
    const clang::DeclContext *Scope = D.getDeclContext();
    while (llvm::isa<clang::EnumDecl>(Scope) && !llvm::cast<clang::EnumDecl>(Scope)->isScoped())
      Scope = Scope->getParent();
    const bool StandsIn = (Declared.HasRedeclaration || Declared.Stub) &&
                          !llvm::isa<clang::ParmVarDecl>(D) &&
                          Scope->getRedeclContext()->isTranslationUnit();
    return StandsIn || Tree.isFromPrelude(D) ? Cuda : Own;
  }

  /// For a branch or a macro that no parse has read, and for code that does not parse.
  Owner byTokens(const Context &Ctx, const Token &T) const {
    const UserDeclarations &Name = Ctx.declarationsOf(*T.Row);
    if (const Macro *M = Ctx.source().macroOf(T); M && M->hasParameter(T.Text))
      return Own;
    if (isLabelOrOffset(T) || isOutOfPlace(T))
      return Own;
    if (isMemberAccess(T))
      return mayBeReturnType(T) && (Name.Shadowing.empty() || T.next().is("{")) ? Cuda : Own;
    if (const Token &Qualifier = qualifierOf(T)) {
      const bool IsEnumerator = T.Row->Kind == NameKind::Enumerator && Name.Shadowing.empty();
      return Qualifier.Row || IsEnumerator || (Name.IsReexported && Name.Shadowing.empty()) ? Cuda
                                                                                            : Own;
    }

    Owner Means = Cuda;
    for (const ReachedDeclaration &D : Name.Shadowing) {
      const bool IsGlobal = D.Where == Declaration::Scope::Global;
      const bool IsType = D.What == Declaration::Form::Type;
      if (!D.IsSure || (T.previous().is("::") && !IsGlobal) ||
          (isTagKeyword(T.previous()) && !IsType))
        continue;
      if (IsGlobal && D.What == Declaration::Form::Function && repeatsCudaFunction(D))
        continue;
      if (D.File == &Ctx.main() ? D.Visible.contains(T.Offset) : IsGlobal)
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

  /// Whether \p T is an argument of a macro of a hand port that ignores its arguments.
  static bool isDropped(const Context &Ctx, const Token &T) {
    const Token &Callee = calleeAround(T);
    if (!Callee.Row || !Ctx.isUserDefined(*Callee.Row))
      return false;
    return llvm::any_of(Ctx.reach().macros(Callee.Text), [](const ReachedMacro &M) {
      const Macro &Shim = *M.Definition;
      return M.File->isForAmd(*Shim.Name) && Shim.IsFunctionLike &&
             llvm::none_of(Shim.Body,
                           [&](const Token &Word) { return Shim.hasParameter(Word.Text); });
    });
  }

  /// Whether \p T is the project's fallback declaration of a name that HIP lacks, or that becomes a
  /// standard integer type. That declaration stays as it is; only the uses are ported or reported.
  bool isStandInWithoutTarget(const Context &Ctx, const Token &T) const {
    return (!T.Row->isPortable() || (T.Row->Hip.empty() && T.Row->Kind == NameKind::Function) ||
            (T.Row->isType() && T.Row->Hip.starts_with("uint") && T.Row->Hip.ends_with("_t"))) &&
           Ctx.declarationsOf(*T.Row).HasRedeclaration && declarationAt(Ctx.source(), T);
  }

  void reportCopiesOfApi(const Context &Ctx, ChangeBuilder &Out) const {
    for (const Token *T : Ctx.cudaNames()) {
      if (const ReachedFile *Stub = Ctx.declarationsOf(*T->Row).Stub) {
        Out.report(Severity::Warning, *Stub->entry()->Name,
                   fmt::format("this header declares '{}' itself and keeps that spelling, while "
                               "this file's uses get HIP's name; rename it in the header too",
                               T->Text));
        break;
      }
    }
    for (const Token *T : Ctx.source().tableNames()) {
      if (T->Row->Kind != NameKind::Function || !T->Row->isPortable() ||
          !T->Row->isLibraryFunction() || isOftenCarried(*T->Row) || !Ctx.isEditable(*T) ||
          !Ctx.isUserDefined(*T->Row) || T->inDirective() || Ctx.main().isForAmd(*T) ||
          isHipShim(Ctx.source()))
        continue;
      if (const auto D = declarationAt(Ctx.source(), *T);
          D && D->Where == Declaration::Scope::Global) {
        // A whole copy of a toolkit header switches on the code that tests for that header.
        const bool IsCopy = llvm::any_of(Ctx.source().macros(), [](const Macro &M) {
          return M.Name->Row && M.Name->Row->traits().IsIncludeGuard;
        });
        Out.report(IsCopy ? Severity::Error : Severity::Warning, *T,
                   fmt::format("the project declares '{}' itself, so the name stays; if it is "
                               "loaded from CUDA's library, call HIP's function instead",
                               T->Text));
        break;
      }
    }
  }

  llvm::DenseMap<const Token *, uint8_t> Resolved;
};

} // namespace

HIPSHIFT_RULE(OwnName)

} // namespace hipshift

// Two overloads or specialisations that differ only in CUDA types that are one type in HIP.

#include "Analysis/Collision.h"
#include "Rule.h"
#include "Sema/PortedSignature.h"
#include "Syntax/Declarations.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

using namespace clang::ast_matchers;

/// A type, in a place where it can tell one declaration of `Owner` from another.
struct Mention {
  Place Where;
  StringRef Owner; ///< empty in a typedef, which any declaration may use
  StringRef HipType;
};

StringRef hipTypeAt(const Token &T) {
  if (T.Row)
    return T.Row->isType() ? T.Row->HipForm : "";
  if (T.is("void") && T.next().is("*"))
    return "void *";
  return T.is("hipError_t") ? T.Text : "";
}

std::optional<Mention> mentionAt(const Token &T) {
  const StringRef HipType = hipTypeAt(T);
  if (HipType.empty())
    return std::nullopt;
  const Token *Before = &T.previous();
  while (Before->isAny({"const", "enum", "struct", "::"}))
    Before = &Before->previous();
  if (Before->is("typedef") || (Before->is("=") && Before->previous().previous().is("using")))
    return T.Row ? std::optional(Mention{{nullptr, &T}, "", HipType}) : std::nullopt;
  if (Before->is("operator"))
    return Mention{{nullptr, &T}, "operator", HipType};
  if (Before->is("<") && !Before->previous().Text.ends_with("_cast"))
    return Mention{{nullptr, &T}, Before->previous().Text, HipType};
  const Token &Name = T.parent().previous();
  if (!T.parent().is("(") || !Before->isAny({"(", ","}) || Name.isAny({"sizeof", "return", "for"}))
    return std::nullopt;
  if (Name.previous().is("operator") || (Name.is(")") && Name.match().previous().is("operator")))
    return Mention{{nullptr, &T}, "operator", HipType};
  return Name.isIdentifier() ? std::optional(Mention{{nullptr, &T}, Name.Text, HipType})
                             : std::nullopt;
}

/// Their places have no file yet.
std::vector<Mention> mentionsIn(const SourceFile &File) {
  TokenList Types = File.usesOfAny({"void", "hipError_t"});
  llvm::append_range(Types, File.tableNames());
  llvm::sort(Types);
  std::vector<Mention> Found;
  for (const Token *T : Types)
    if (const std::optional<Mention> M = mentionAt(*T))
      Found.push_back(*M);
  return Found;
}

/// By HIP's type and the owner. A type that the unit spells in one way only is left out.
auto groupMentions(const Reach &Files) {
  llvm::DenseMap<StringRef, StringRef> FirstSpellings;
  llvm::DenseSet<StringRef> Ambiguous;
  for (const ReachedFile *In : Files.files())
    for (const Mention &M : In->Source->derived<mentionsIn>())
      if (!M.Where.At->is(FirstSpellings.try_emplace(M.HipType, M.Where.At->Text).first->second))
        Ambiguous.insert(M.HipType);
  std::map<std::pair<StringRef, StringRef>, std::vector<Mention>> Groups;
  for (const ReachedFile *In : Ambiguous.empty() ? ArrayRef<const ReachedFile *>() : Files.files())
    for (const Mention &M : In->Source->derived<mentionsIn>())
      if (Ambiguous.contains(M.HipType) && !In->isForNvidia(*M.Where.At))
        Groups[{M.HipType, M.Owner}].push_back({{In, M.Where.At}, M.Owner, M.HipType});
  return Groups;
}

/// One declaration of an overload.
struct Declared {
  Place Name;
  const Token *First, *Last;
  std::string InCuda;
  bool IsFromMacro;
};

class OverloadCollision : public Rule {
public:
  Stage stage() const override { return Stage::Declarations; }

  std::vector<Place> triggers(const Context &Ctx) override {
    const auto Groups = groupMentions(Ctx.reach());
    // To stay linear, each mention is compared with only two of each spelling in each file. One
    // would not do, as it may be in the same parameter list.
    std::map<std::pair<StringRef, StringRef>, std::vector<Mention>> Samples;
    for (const auto &[Key, Mentions] : Groups)
      for (const Mention &M : Mentions)
        if (llvm::count_if(Samples[Key], [&](const Mention &Other) {
              return Other.Where.File == M.Where.File && Other.Where.At->is(M.Where.At->Text);
            }) < 2)
          Samples[Key].push_back(M);

    std::vector<Place> Places;
    for (const auto &[Key, Mentions] : Groups) {
      for (const Mention &A : Mentions) {
        const auto Differs = [&](const Mention &B) { return mayCollide(Ctx, A, B); };
        if (llvm::any_of(Samples[Key], Differs) || llvm::any_of(Samples[{Key.first, ""}], Differs))
          Places.push_back(A.Where);
      }
    }
    return Places;
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto Written = unless(anyOf(isImplicit(), isInstantiated()));
    const auto Overloadable =
        namedDecl(anyOf(functionDecl(), classTemplateSpecializationDecl()), Written).bind("it");
    Tree.forEachMatch(
        Overloadable,
        [&](const BoundNodes &Nodes) {
          const auto &D = *Nodes.getNodeAs<clang::NamedDecl>("it");
          const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D);
          if (D.getParentFunctionOrMethod() || (Function && Function->isTemplateInstantiation()))
            return;
          Signatures Both = signaturesOf(D, Tree);
          Declared Found = extentOf(D, Tree);
          Found.InCuda = std::move(Both.InCuda);
          std::vector<Declared> &Known = BySignature[Both.InHip];
          if (Found.Name.File && *Found.Name.At && llvm::none_of(Known, [&](const Declared &Other) {
                return Other.Name.At == Found.Name.At;
              }))
            Known.push_back(std::move(Found));
        },
        Ast::Scope::Project);
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (auto &[Signature, Declarations] : BySignature) {
      // A header's port cannot depend on its includers, so the header's overload is the one kept.
      std::ranges::stable_partition(Declarations,
                                    [&](const Declared &D) { return D.Name.File != &Ctx.main(); });
      for (size_t I = 1; I < Declarations.size(); ++I)
        resolve(Ctx, Out, Declarations[I], Declarations);
    }
    removeRepeatedInstantiations(Ctx, Out);
  }

private:
  static bool mayCollide(const Context &Ctx, const Mention &A, const Mention &B) {
    const Token &First = *A.Where.At;
    const Token &Second = *B.Where.At;
    const bool IsInOneHeader = A.Where.File == B.Where.File && A.Where.File != &Ctx.main();
    return (First.Row || Second.Row) && !First.is(Second.Text) && !IsInOneHeader &&
           !isAliasOf(First, Second) && !isAliasOf(Second, First) &&
           (!First.parent() || &First.parent() != &Second.parent() || !First.parent().is("("));
  }

  static bool isAliasOf(const Token &A, const Token &B) {
    return A.Row && A.Row->CudaForm.rsplit(' ').second == B.Text;
  }

  static Declared extentOf(const clang::NamedDecl &D, const Ast &Tree) {
    const clang::SourceManager &Sources = Tree.context().getSourceManager();
    const auto At = [&](clang::SourceLocation L) {
      return Tree.spelling(Sources.getExpansionLoc(L));
    };
    const Place Name = At(D.getLocation());
    const clang::TemplateDecl *Template = D.getDescribedTemplate();
    const Token *First = At((Template ? *Template : D).getBeginLoc()).At;
    // Clang leaves out what precedes the type: attributes, `extern "C"` and export macros.
    const auto OnSameLine = [&](const Token &A, const Token &B) {
      return !Name.File->Source->text().slice(A.End, B.Offset).contains('\n');
    };
    while (Name.File && First->previous() && !First->previous().isAny({";", "{", "}", ":"}) &&
           (OnSameLine(First->previous(), *First) || First->previous().is("]") ||
            First->previous().Text.starts_with("__")))
      First = &First->previous();

    const Token *Last = Name.At;
    while (*Last && !Last->is(";") && !(Last->is("{") && !Last->skip().isAny({",", "{"})))
      Last = &Last->skip();
    if (Last->is("{"))
      Last = Last->skip().is(";") ? &Last->skip() : &Last->match();
    return {Name, First, Last, "", D.getLocation().isMacroID() || !*First};
  }

  static void resolve(const Context &Ctx, ChangeBuilder &Out, const Declared &D,
                      ArrayRef<Declared> All) {
    const auto FirstOfItsKind = [&](const Declared &Other) {
      return &*llvm::find_if(All, [&](const Declared &E) { return E.InCuda == Other.InCuda; });
    };
    std::vector<Place> Duplicates;
    bool IsRedundant = false;
    for (const Declared &Other : All) {
      if (FirstOfItsKind(Other) >= FirstOfItsKind(D) || !canMeet(Other.Name, D.Name))
        continue;
      if (&Other == FirstOfItsKind(Other))
        Duplicates.push_back(Other.Name);
      IsRedundant |= !D.IsFromMacro && !Other.IsFromMacro && *D.Last && *Other.Last &&
                     portToSameText(*D.First, *D.Last, *Other.First, *Other.Last);
    }
    if (Duplicates.empty())
      return;
    if (D.Name.File != &Ctx.main())
      return reportInHeaders(Ctx, Out, D, Duplicates.front());

    const Token &Name = *D.Name.At;
    // Removing a declaration without a body changes no behaviour.
    IsRedundant |= D.Last->is(";") && !D.Last->previous().isAny({"}", "delete"});
    const std::string Cause =
        fmt::format("'{}' is declared for two CUDA types that are the same type in HIP", Name.Text);
    if (Ctx.source().isSwitchedOff(Name.Offset) || Ctx.main().isForNvidia(Name))
      return;
    if (D.IsFromMacro || !leaveOut(Ctx, Out, *D.First, *D.Last, Duplicates, IsRedundant,
                                   "in HIP another overload has the same parameter types"))
      Out.report(Severity::Error, Name, Cause + "; remove one of the two");
    else if (!IsRedundant)
      Out.report(Severity::Warning, Name,
                 Cause + ", so the other overload now serves both; check that it is right for the "
                         "callers of both");
  }

  static void reportInHeaders(const Context &Ctx, ChangeBuilder &Out, const Declared &D,
                              Place Other) {
    const auto Reaches = [&](const ReachedFile *From, const ReachedFile *To) {
      return llvm::is_contained(Ctx.reach().closure(*From), To);
    };
    if (D.Last->is(";") || Reaches(D.Name.File, Other.File) || Reaches(Other.File, D.Name.File))
      return;
    const auto IsCertain = [](Place P) {
      return P.File->IsCertain && P.File->state(*P.At).Taken == Truth::True;
    };
    Out.report(IsCertain(D.Name) && IsCertain(Other) ? Severity::Error : Severity::Warning,
               *D.Name.File->entry()->Name,
               fmt::format("'{}' and '{}' each define '{}', for CUDA types that are the same type "
                           "in HIP; remove one of the two",
                           Other.File->Via->path(), D.Name.File->Via->path(), D.Name.At->Text));
  }

  /// `template void check<CUresult>(CUresult);` leaves no declaration of its own in the AST.
  static void removeRepeatedInstantiations(const Context &Ctx, ChangeBuilder &Out) {
    llvm::MapVector<const Token *, const Token *> Statements;
    for (const Token *Name : Ctx.cudaNames()) {
      const Token &First = Name->Row->isType() ? startOfStatement(*Name) : Token::none();
      if (!First.is("template") || First.next().is("<"))
        continue;
      const Token *Last = &First;
      while (*Last && !Last->is(";"))
        Last = &Last->skip();
      if (*Last)
        Statements.insert({&First, Last});
    }
    for (const auto &[First, Last] : Statements)
      for (const auto &[OtherFirst, OtherLast] : Statements)
        if (OtherFirst < First && canMeet({&Ctx.main(), OtherFirst}, {&Ctx.main(), First}) &&
            portToSameText(*First, *Last, *OtherFirst, *OtherLast) &&
            leaveOut(Ctx, Out, *First, *Last, Place{&Ctx.main(), OtherFirst}, true,
                     "in HIP this is the same instance"))
          break;
  }

  std::map<std::string, std::vector<Declared>> BySignature;
};

} // namespace

HIPSHIFT_RULE(OverloadCollision)

} // namespace hipshift

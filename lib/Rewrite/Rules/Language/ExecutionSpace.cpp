// Gives all the declarations of a function the same `__host__` and `__device__`. nvcc merges them,
// and to Clang they would be different functions.

#include "Analysis/DeviceCode.h"
#include "Analysis/Namesakes.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// Declarations that must agree: those of one function, or of a template and its specialisations.
using Family = std::vector<const ReachedHead *>;

bool isInstance(const Head &H) { return H.isSpecialisation() || H.isInstantiation(); }

/// The first word of each parameter, which a redeclaration nearly always repeats.
bool haveLikeParameters(const Head &A, const Head &B) {
  const auto TypeOf = [](const Argument &Each) {
    return (Each.first->is("const") ? Each.first->next() : *Each.first).Text;
  };
  return A.Arity == 0 ||
         llvm::equal(argumentsOf(*A.Parameters).value_or(std::vector<Argument>()),
                     argumentsOf(*B.Parameters).value_or(std::vector<Argument>()),
                     [&](const Argument &X, const Argument &Y) { return TypeOf(X) == TypeOf(Y); });
}

bool mayRedeclare(const ReachedHead &A, const ReachedHead &B) {
  const bool IsQualified = qualifierOf(*A.Name) || qualifierOf(*B.Name);
  if (A.Name == B.Name || A.Arity != B.Arity ||
      A.Name->previous().is("~") != B.Name->previous().is("~") ||
      (A.Name->is("operator") && !A.Name->next().is(B.Name->next().Text)) ||
      (A.Class != B.Class && !(IsQualified && (A.Class.empty() || B.Class.empty()))))
    return false;
  if (isInstance(A) || isInstance(B))
    return A.IsTemplate || B.IsTemplate;
  const bool AreInClass = !A.Class.empty() && &A.Name->parent() == &B.Name->parent() &&
                          isTagKeyword(keywordOfBrace(A.Name->parent()));
  return !(A.hasBody() && B.hasBody()) && !AreInClass && (IsQualified || haveLikeParameters(A, B));
}

/// What a function and its specialisations have in common.
const FunctionDecl *originOf(const FunctionDecl &D) {
  const FunctionDecl *Origin = &D;
  if (const FunctionTemplateDecl *Template = Origin->getPrimaryTemplate())
    Origin = Template->getTemplatedDecl();
  if (const FunctionDecl *Member = Origin->getInstantiatedFromMemberFunction())
    Origin = Member;
  return Origin->getCanonicalDecl();
}

bool hasOwnKeyword(const FunctionDecl &D) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *Keyword) {
    return !Keyword->isInherited() && Keyword->getAnnotation() == "device";
  });
}

/// Whether a macro that the unit does not define stands before the type, and may hold keywords.
bool hasUnknownMacro(const Reach &Files, const Head &H) {
  return llvm::any_of(upTo(&startOfSpecifiers(*H.Name), H.Name), [&](const Token &T) {
    return T.isIdentifier() && T.Text.size() > 2 && T.Text.upper() == T.Text && !T.Row &&
           T.next().isIdentifier() && T.next().next().isIdentifier() &&
           Files.macros(T.Text).empty() && T.next().next().Offset <= H.Name->Offset;
  });
}

Space join(Space A, Space B) {
  return A == B || A == Space::Unknown              ? B
         : A == Space::Kernel || B == Space::Kernel ? Space::Kernel
                                                    : Space::HostAndDevice;
}

class ExecutionSpace : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    llvm::DenseSet<StringRef> Seen;
    for (const Head &H : hasDeviceCode(Ctx) ? headsIn(Ctx.source()) : ArrayRef<Head>()) {
      if (!Ctx.isCuda(*H.Name) || !Seen.insert(H.Name->Text).second)
        continue;
      const ArrayRef<ReachedHead> All = namesakes(Ctx, H.Name->Text);
      if (llvm::all_equal(llvm::map_range(All, std::mem_fn(&ReachedHead::Written))))
        continue;
      for (const ReachedHead &Own :
           All.take_while([&](auto &Each) { return Each.File == &Ctx.main(); })) {
        if (llvm::any_of(All, [&](const ReachedHead &Other) {
              // An alias may hide that a lone prototype belongs to a lone definition.
              const bool IsPair = All.size() == 2 && Own.hasBody() != Other.hasBody() &&
                                  Own.Arity == Other.Arity && Own.Class == Other.Class;
              return Own.Written != Other.Written && (IsPair || mayRedeclare(Own, Other));
            })) {
          Suspects.push_back(&Own);
          Names.push_back(Ctx.place(*Own.Name));
        }
      }
    }
    return Names;
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    if (Suspects.empty())
      return;
    llvm::DenseMap<const Token *, const ReachedHead *> Heads;
    for (const ReachedHead *Own : Suspects)
      if (!Heads.contains(Own->Name))
        for (const ReachedHead &Each : namesakes(Ctx, Own->Name->Text))
          Heads[Each.Name] = &Each;
    llvm::MapVector<const FunctionDecl *, Family> Found;
    Tree.forEach<FunctionDecl>(
        functionDecl(unless(anyOf(isImplicit(), isTemplateInstantiation()))),
        [&](const FunctionDecl &D) {
          const Token &At = *Tree.spelling(D.getLocation()).At;
          const ReachedHead *H = Heads.lookup(At.is("~") ? &At.next() : &At);
          if (H && !D.isInvalidDecl() && !Tree.hasErrorIn(upTo(H->Name, &H->Parameters->match())))
            Found[originOf(D)].push_back(H);
          // An #if can put keywords where the tokens do not show them.
          if (H && !H->isSpecialisation() && H->Written == Space::Host && hasOwnKeyword(D))
            Doubtful.insert(H->Name->Text);
        },
        Ast::Scope::Project);
    for (const Family &Members : llvm::make_second_range(Found))
      for (const ReachedHead *H : Members)
        if (Families[H].size() < Members.size())
          Families[H] = Members;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const ReachedHead *Own : Suspects)
      if (Ctx.isCuda(*Own->Name) && !Doubtful.contains(Own->Name->Text))
        reconcile(Ctx, Out, *Own, familyOf(Ctx, *Own));
    for (const Token &Keyword : each(Ctx.source().uses("default")))
      if (const Head *H =
              Keyword.previous().is("=") ? headAt(Ctx.source(), Keyword.previous()) : nullptr)
        unmarkDefaulted(Ctx, Out, *H);
  }

private:
  /// The AST has no node for an explicit instantiation, and an unknown type hides which overload a
  /// definition is. Then all the functions that it could be must agree.
  Family familyOf(const Context &Ctx, const ReachedHead &Own) const {
    if (const auto Found = Families.find(&Own); Found != Families.end())
      return Found->second;
    Family Members;
    for (const ReachedHead &Other : namesakes(Ctx, Own.Name->Text))
      if (mayRedeclare(Own, Other) && !isInstance(Other))
        Members.push_back(&Other);
    const bool NeedsDeclaration = isInstance(Own) || qualifierOf(*Own.Name);
    if (!llvm::all_equal(llvm::map_range(Members, std::mem_fn(&ReachedHead::Written))) ||
        (!NeedsDeclaration && llvm::any_of(Members, [&](const ReachedHead *Other) {
          return Families.contains(Other) || !Own.Class.empty() ||
                 &Other->Name->parent() != &Own.Name->parent();
        })))
      Members.clear();
    Members.push_back(&Own);
    return Members;
  }

  static bool marks(const Context &Ctx, const Head &H, StringRef Keyword) {
    return llvm::any_of(upTo(H.First, H.End), [&](const Token &T) {
      return T.isIdentifier() && Ctx.reach().standsFor(T, Keyword);
    });
  }

  /// A declaration without keywords adds nothing, unless it defines what others specialise.
  static Space merged(const Context &Ctx, const Family &Members) {
    const auto IsSpecialisation = [](const ReachedHead *H) { return H->isSpecialisation(); };
    Space All = Space::Unknown;
    for (const ReachedHead *H : Members)
      if (!H->isInstantiation() &&
          (H->Written != Space::Host || marks(Ctx, *H, "__host__") ||
           (H->IsTemplate && H->hasBody() && llvm::any_of(Members, IsSpecialisation))))
        All = join(All, H->Written);
    return All == Space::Unknown ? Space::Host : All;
  }

  static void reconcile(const Context &Ctx, ChangeBuilder &Out, const ReachedHead &Own,
                        const Family &Members) {
    const Space Wanted = merged(Ctx, Members);
    if (!runsOnDevice(Wanted) || llvm::any_of(Members, [&](const ReachedHead *H) {
          return H->Written == Space::Host && hasUnknownMacro(Ctx.reach(), *H);
        }))
      return;
    Family InHeaders = Members;
    llvm::erase_if(InHeaders, [&](const ReachedHead *H) { return H->File == &Ctx.main(); });
    // A header's port cannot depend on who includes it.
    if (!InHeaders.empty() && merged(Ctx, InHeaders) != Wanted) {
      const bool IsOverload = Wanted == Space::Device && Own.Class.empty() && !isInstance(Own) &&
                              !InHeaders.front()->has({"friend"});
      if (!IsOverload && runsOnDevice(Own.Written))
        Out.report(Severity::Error, *Own.Name,
                   fmt::format("a header declares '{}' with other execution space keywords, and "
                               "Clang does not merge the two; write `{}` in both places",
                               Own.Name->Text, StringRef(keywords(Wanted)).rtrim()));
      return;
    }
    if (Own.Written == Wanted)
      return;
    std::string Text;
    for (const StringRef Keyword : llvm::split(keywords(Wanted).rtrim(), ' '))
      if (!marks(Ctx, Own, Keyword))
        Text += fmt::format("{} ", Keyword);
    // The project's own macro also serves a compiler without these keywords.
    for (const ReachedHead *Other : Members)
      for (const Token &T : upTo(Other->First, Other->Name))
        if (Text == keywords(Wanted) && !T.Text.starts_with("__") && T.isIdentifier() &&
            isSpaceKeyword(Ctx.reach(), T) && writtenSpace(Ctx.reach(), T, T.next()) == Wanted &&
            isDefinedBefore(Ctx, T, Own))
          Text = fmt::format("{} ", T.Text);
    if (!Text.empty())
      Out.insertBefore(placeForKeywords(Ctx.reach(), Own), Text);
  }

  static bool isDefinedBefore(const Context &Ctx, const Token &Macro, const Head &Use) {
    return llvm::all_of(Ctx.reach().macros(Macro.Text), [&](const ReachedMacro &M) {
      return M.File == &Ctx.main() ? M.Definition->Name < Use.First
                                   : M.File->entry()->Name < Use.First;
    });
  }

  static const Token &placeForKeywords(const Reach &Files, const Head &H) {
    if (H.isInstantiation())
      return H.First->is("extern") ? H.First->next().next() : H.First->next();
    const Token &First = startOfSpecifiers(*H.Name);
    const bool MayGiveLinkage = !First.is("extern") && Files.standsFor(First, "extern");
    return First.is("friend") || MayGiveLinkage ? First.next() : First;
  }

  static StringRef keywords(Space Where) {
    return Where == Space::Kernel   ? "__global__ "
           : Where == Space::Device ? "__device__ "
                                    : "__host__ __device__ ";
  }

  /// nvcc ignores the keywords of a member that is defaulted in its class, and both compilers work
  /// out its sides if it has none.
  static void unmarkDefaulted(const Context &Ctx, ChangeBuilder &Out, const Head &H) {
    if (!Ctx.isCuda(*H.Name) || !isTagKeyword(keywordOfBrace(H.Name->parent())) ||
        H.has({"virtual"}) || marks(Ctx, H, "__host__") == marks(Ctx, H, "__device__"))
      return;
    for (const Token &T : upTo(H.First, H.Name))
      if (T.isIdentifier() && Ctx.isEditable(T) && isSpaceKeyword(Ctx.reach(), T))
        Out.remove(T, T);
  }

  Family Suspects;
  llvm::DenseSet<StringRef> Doubtful;
  std::map<const ReachedHead *, Family> Families;
};

} // namespace

HIPSHIFT_RULE(ExecutionSpace)

} // namespace hipshift

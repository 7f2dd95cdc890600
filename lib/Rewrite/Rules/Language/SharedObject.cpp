// Gives raw storage to a `__shared__` object with a constructor, which nvcc skips and Clang
// refuses.

#include "Analysis/Candidates.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;

/// Clang drops the initialiser of a member whose type it does not know.
bool hasLostInitialiser(const Ast &Tree, const CXXRecordDecl &Class) {
  const Token &Brace = *Tree.spelling(Class.getBraceRange().getBegin()).At;
  if (!Brace.is("{") || !Tree.hasErrorIn(upTo(&Brace, &Brace.match())))
    return false;
  for (const Token *T = &Brace.next(); *T && T < &Brace.match(); T = &T->skip())
    if ((T->is("=") || (T->is("{") && opensInitialiser(*T) && T->skip().is(";"))) &&
        llvm::none_of(upTo(&startOfStatement(*T), T), [](const Token &Word) {
          return Word.isAny({"(", "static", "using", "template", "operator", "enum"});
        }))
      return true;
  return false;
}

/// Whether Clang would have to run anything for one. A constructor or a destructor whose body was
/// skipped is not empty, and it cannot even name a constructor of the host's.
bool needsConstructing(const Ast &Tree, QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  if (hasLostInitialiser(Tree, *Class->getDefinition()) ||
      (Destructor && Destructor->isUserProvided() && !Destructor->hasTrivialBody()))
    return true;
  const auto Works = [&](const CXXConstructorDecl *Declared) {
    const auto *Made = cast_or_null<CXXConstructorDecl>(Declared->getDefinition());
    // Clang drops the initialiser of a member whose type it does not know.
    return Declared->isDefaultConstructor() && Declared->isUserProvided() &&
           (!Made || Class->isInvalidDecl() || !Made->hasTrivialBody() ||
            Tree.spaceOf(*Made) == Space::Host ||
            llvm::any_of(Made->inits(), [](const auto *Each) { return Each->isWritten(); }));
  };
  return Class->hasInClassInitializer() || Class->isDynamicClass() ||
         llvm::any_of(Class->ctors(), Works) ||
         llvm::any_of(Class->fields(),
                      [&](const FieldDecl *F) { return needsConstructing(Tree, F->getType()); }) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &B) {
           return needsConstructing(Tree, B.getType());
         });
}

TokenList classesIn(const SourceFile &File) {
  TokenList Names;
  for (const Token *Keyword : File.usesOfAny({"struct", "class"}))
    for (const Token *T = &Keyword->next(); T->isIdentifier();
         T = T->next().is("(") ? &T->next().skip() : &T->next())
      if (T->next().isAny({"{", ":", "final", "<"}))
        Names.push_back(T);
  return Names;
}

class SharedObject : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Places;
    for (const Token &T : each(Ctx.source().uses("__shared__"))) {
      if (!Ctx.isEditable(T) || T.inDirective())
        continue;
      const Token *Name = &T;
      while (*Name && !Name->next().isAny({";", "["}))
        Name = &Name->skip();
      const ArrayRef<Token> Head = upTo(&startOfStatement(T), *Name ? Name : &T);
      const auto Has = [&](auto Test) { return llvm::any_of(Head, Test); };
      if (!Name->isIdentifier() || Has([](const Token &Word) { return Word.is("extern"); }) ||
          isPlain(Name->previous()))
        continue;
      Candidates[Name] =
          Has([](const Token &Word) { return Word.is("complex") && Word.next().is("<"); });
      if (Has([&](const Token &Word) { return Word.is("dim3") || isClass(Ctx, Word); }))
        Places.push_back({&Ctx.main(), Name});
    }
    return Places;
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    using namespace ast_matchers;
    Tree.forEachMatch(varDecl().bind("it"), [&](const BoundNodes &Nodes) {
      const VarDecl &Variable = *Nodes.getNodeAs<VarDecl>("it");
      if (const auto Found = Candidates.find(Tree.spelling(Variable.getLocation()).At);
          Found != Candidates.end())
        Found->second |= needsConstructing(Tree, Variable.getType());
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Name, NeedsStorage] : Candidates)
      if (NeedsStorage && Ctx.isCuda(*Name))
        port(Ctx, Out, *Name);
  }

private:
  static bool isPlain(const Token &Type) {
    return isVectorType(Type) || Type.isAny({"*", "int", "unsigned", "float", "double", "char",
                                             "short", "long", "bool", "TempStorage"});
  }

  bool isClass(const Context &Ctx, const Token &Word) {
    if (!Classes)
      Classes = namesOfTypes(Ctx, cached<classesIn>);
    // A template's parameter may be any of the classes.
    const auto IsParameter = [](const Token &T) {
      return T.previous().isAny({"class", "typename"}) && T.next().isAny({",", ">", "="});
    };
    return Classes->has(Word.Text) ||
           (!Classes->empty() && llvm::any_of(each(Ctx.source().uses(Word.Text)), IsParameter));
  }

  /// `__shared__ T a[n];` becomes `__shared__ Storage<T[n]> a_storage; auto &a = a_storage.get();`.
  static void port(const Context &Ctx, ChangeBuilder &Out, const Token &Name) {
    const Token *Type = &startOfStatement(Name), *End = &Name;
    while (Type->isAny({"__shared__", "static", "__device__", "__align__", "alignas", "("}))
      Type = &Type->skip();
    while (*End && !End->isAny({";", ","}))
      End = &End->skip();
    const bool IsAlone = End->is(";") && !Name.previous().isAny({",", "}"}) &&
                         llvm::none_of(upTo(Type, &Name), [](const Token &T) {
                           return T.isAny({"__shared__", "(", "["});
                         });
    if (!IsAlone || !functionAround(Ctx.source(), Name))
      return Out.report(Severity::Error, Name,
                        "Clang rejects a `__shared__` object that has a constructor, and hipshift "
                        "cannot rewrite this declaration; declare the object on its own inside a "
                        "function, with `__shared__` before its type");
    Out.includes().needSupport("language.h", Name);
    Out.insertBefore(*Type, "hipshift::Storage<");
    Out.replace({Name.previous().End, Name.End}, "");
    Out.replace(*End, fmt::format("> {0}_storage; auto &{0} = {0}_storage.get();", Name.Text));
  }

  std::map<const Token *, bool> Candidates; ///< whether each needs storage
  std::optional<WordSet> Classes;
};

} // namespace

HIPSHIFT_RULE(SharedObject)

} // namespace hipshift

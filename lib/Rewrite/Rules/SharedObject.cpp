// Gives raw storage to a `__shared__` object with a constructor, which nvcc skips and Clang
// refuses.

#include "Ast.h"
#include "Declarations.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

using namespace clang;

/// Whether making one takes any work. The parse leaves out the bodies in headers, so a constructor
/// there counts as work.
bool needsConstructing(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDefaultConstructor())
    return false;
  const auto Works = [](const CXXConstructorDecl *Made) {
    return Made->isDefaultConstructor() && Made->isUserProvided() &&
           (!Made->hasTrivialBody() ||
            llvm::any_of(Made->inits(), [](const auto *Each) { return Each->isWritten(); }));
  };
  return Class->hasInClassInitializer() || Class->isDynamicClass() ||
         llvm::any_of(Class->ctors(), Works) ||
         llvm::any_of(Class->fields(),
                      [](const FieldDecl *F) { return needsConstructing(F->getType()); }) ||
         llvm::any_of(Class->bases(),
                      [](const CXXBaseSpecifier &B) { return needsConstructing(B.getType()); });
}

TokenList classesIn(const SourceFile &File) {
  TokenList Names;
  for (const Token *Keyword : File.usesOfAny({"struct", "class"}))
    if (Keyword->next().next().isAny({"{", ":"}))
      Names.push_back(&Keyword->next());
  return Names;
}

class SharedObject : public Rule {
public:
  std::vector<Place> triggers(Context &File) override {
    std::vector<Place> Places;
    for (const Token &T : each(File.source().uses("__shared__"))) {
      if (!File.isOpen(T) || T.inDirective())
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
      if (Has([&](const Token &Word) { return Word.is("dim3") || isClass(File, Word); }))
        Places.push_back({&File.main(), Name});
    }
    IsWanted = !Places.empty();
    return Places;
  }

  void match(Context & /*File*/, const Ast &Tree) override {
    using namespace ast_matchers;
    if (IsWanted)
      Tree.forEach(Ast::Scope::MainFile, varDecl().bind("it"), [&](const BoundNodes &Nodes) {
        const VarDecl &Variable = *Nodes.getNodeAs<VarDecl>("it");
        if (const auto Found = Candidates.find(Tree.spelling(Variable.getLocation()).At);
            Found != Candidates.end())
          Found->second |= needsConstructing(Variable.getType());
      });
  }

  void run(Context &File) override {
    for (const auto &[Name, NeedsStorage] : Candidates)
      if (NeedsStorage && File.isCuda(*Name))
        port(File, *Name);
  }

private:
  static bool isPlain(const Token &Type) {
    return isVectorType(Type) || Type.Text.ends_with("_t") ||
           Type.isAny({"*", "int", "unsigned", "float", "double", "char", "short", "long", "bool",
                       "TempStorage"});
  }

  bool isClass(const Context &File, const Token &Word) {
    if (!Classes)
      Classes = namesOfTypes(File, [](const SourceFile &In) { return In.derived<classesIn>(); });
    return Classes->has(Word.Text);
  }

  /// `__shared__ T a[n];` becomes `__shared__ Storage<T[n]> a_storage; auto &a = a_storage.get();`.
  static void port(Context &File, const Token &Name) {
    const Token *Type = &startOfStatement(Name), *End = &Name;
    while (Type->isAny({"__shared__", "static", "__device__"}))
      Type = &Type->next();
    while (*End && !End->isAny({";", ","}))
      End = &End->skip();
    const bool IsAlone = End->is(";") && !Name.previous().is(",") &&
                         llvm::none_of(upTo(Type, &Name), [](const Token &T) {
                           return T.isAny({"__shared__", "(", "["});
                         });
    if (!IsAlone || !*functionAround(File, Name).Body)
      return File.report(Severity::Error, Name,
                         "Clang refuses a shared object that has a constructor; declare it alone "
                         "in a function, after `__shared__`");
    File.includes().needSupport("language.h", Name);
    File.insertBefore(*Type, "hipshift::Storage<");
    File.replace({Name.previous().End, Name.End}, "");
    File.replace(*End, fmt::format("> {0}_storage; auto &{0} = {0}_storage.get();", Name.Text));
  }

  std::map<const Token *, bool> Candidates; ///< whether each needs storage
  std::optional<WordSet> Classes;
  bool IsWanted = false;
};

} // namespace

HIPSHIFT_RULE(SharedObject)

} // namespace hipshift

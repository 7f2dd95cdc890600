// Reports, once a file, each NVIDIA library that has no table.

#include "Declarations.h"
#include "Rule.h"

#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

class UnsupportedLibrary : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(Context &File) override {
    for (const Include &I : File.source().includes())
      if (!File.main().findsProjectFile(I) && !File.main().toolkitHeader(I) &&
          !I.Line->isCondition())
        if (const UnportedLibrary *Library = unportedLibraryOfHeader(I.path());
            Library && !isInProject(File, *Library))
          note(File, Library, *I.Name);

    // A name tells too, as the include may be in a header. The project's own `cublasCheck` does
    // not.
    llvm::DenseSet<StringRef> Own, Seen;
    for (const Token &T : each(File.source().usesIf(unportedLibraryOfName))) {
      const UnportedLibrary *Library = unportedLibraryOfName(T.Text);
      if (T.Row || isTestedForDefinition(T) || !File.reach().macros(T.Text).empty())
        continue;
      if (isDeclaredHere(T) || (Seen.insert(T.Text).second && isDeclaredInHeader(File, T.Text)))
        Own.insert(T.Text);
      if (!Own.contains(T.Text) && !T.previous().isAny({".", "->"}) && !qualifierOf(T) &&
          (T.next().isIdentifier() || T.next().is("(")))
        note(File, Library, T);
    }

    for (const auto &[Library, At] : Uses) {
      File.report(Severity::Error, *At,
                  fmt::format("hipshift does not port {}; {}", Library->Name, Library->Advice));
      if (!File.main().state(*At).IsRuledOut)
        File.require(Requirement::Kind::MissingLibrary, Library->Name, Library->Advice);
    }
  }

private:
  /// Its other headers then lack only a search path.
  static bool isInProject(const Context &File, const UnportedLibrary &Library) {
    return File.reach().anyInclude([&](const ReachedFile &From, const Include &I) {
      return From.findsProjectFile(I) && I.path().contains('/') &&
             unportedLibraryOfHeader(I.path()) == &Library;
    });
  }

  static bool isDeclaredHere(const Token &T) {
    const Token &Before = T.previous();
    return T.next().isAny({"(", ";", "=", ",", ")", "{"}) &&
           (Before.isAny({"*", "&"}) || (Before.is("}") && T.next().is(";")) ||
            (Before.isIdentifier() && !Before.isAny({"return", "else", "case", "do"})));
  }

  static bool isDeclaredInHeader(const Context &File, StringRef Name) {
    return llvm::any_of(File.reach().files().drop_front(), [&](const ReachedFile *Header) {
      return llvm::any_of(each(Header->Source->uses(Name)), isDeclaredHere);
    });
  }

  /// The first use that the build keeps, or else the first.
  void note(const Context &File, const UnportedLibrary *Library, const Token &At) {
    if (!Library || !File.isOpen(At))
      return;
    const Token *&Known = Uses[Library];
    if (!Known || (File.main().state(*Known).IsRuledOut && !File.main().state(At).IsRuledOut))
      Known = &At;
  }

  llvm::MapVector<const UnportedLibrary *, const Token *> Uses;
};

} // namespace

HIPSHIFT_RULE(UnsupportedLibrary)

} // namespace hipshift

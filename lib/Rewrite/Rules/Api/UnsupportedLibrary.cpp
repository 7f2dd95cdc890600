// Reports, once a file, each NVIDIA library that has no table.

#include "Rule.h"
#include "Syntax/Declarations.h"

#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

class UnsupportedLibrary : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Include &I : Ctx.source().includes())
      if (!Ctx.main().findsProjectFile(I) && !Ctx.main().toolkitHeader(I) && !I.Line->isCondition())
        if (const UnportedLibrary *Library = unportedLibraryOfHeader(I.path());
            Library && !isInProject(Ctx, *Library))
          note(Ctx, Library, *I.Name);

    // The include may be in a header, so a name with the library's prefix counts too, unless the
    // project declares it.
    llvm::DenseSet<StringRef> Own, Seen;
    for (const Token &T : each(Ctx.source().usesIf(unportedLibraryOfName))) {
      const UnportedLibrary *Library = unportedLibraryOfName(T.Text);
      if (T.Row || isTestedForDefinition(T) || !Ctx.reach().macros(T.Text).empty())
        continue;
      if (declarationAt(Ctx.source(), T) ||
          (Seen.insert(T.Text).second && isDeclaredInHeader(Ctx, T.Text)))
        Own.insert(T.Text);
      if (!Own.contains(T.Text) && !isMemberAccess(T) && !qualifierOf(T) &&
          (T.next().isIdentifier() || T.next().is("(")))
        note(Ctx, Library, T);
    }

    for (const auto &[Library, At] : Uses) {
      Out.report(Severity::Error, *At,
                 fmt::format("hipshift does not port {}; {}", Library->Name, Library->Advice));
      if (!Ctx.main().state(*At).IsRuledOut)
        Out.require(Requirement::Kind::MissingLibrary, Library->Name, Library->Advice);
    }
  }

private:
  /// If the project has one of the library's headers, the others only lack a search path.
  static bool isInProject(const Context &Ctx, const UnportedLibrary &Library) {
    return Ctx.reach().anyInclude([&](const ReachedFile &From, const Include &I) {
      return From.findsProjectFile(I) && I.path().contains('/') &&
             unportedLibraryOfHeader(I.path()) == &Library;
    });
  }

  static bool isDeclaredInHeader(const Context &Ctx, StringRef Name) {
    return llvm::any_of(Ctx.reach().files().drop_front(), [&](const ReachedFile *Header) {
      return llvm::any_of(each(Header->Source->uses(Name)), [&](const Token &T) {
        return declarationAt(*Header->Source, T).has_value();
      });
    });
  }

  /// The first use that the build keeps, or else the first.
  void note(const Context &Ctx, const UnportedLibrary *Library, const Token &At) {
    if (!Library || !Ctx.isEditable(At))
      return;
    const Token *&Known = Uses[Library];
    if (!Known || (Ctx.main().state(*Known).IsRuledOut && !Ctx.main().state(At).IsRuledOut))
      Known = &At;
  }

  llvm::MapVector<const UnportedLibrary *, const Token *> Uses;
};

} // namespace

HIPSHIFT_RULE(UnsupportedLibrary)

} // namespace hipshift

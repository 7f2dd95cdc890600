#include "Sema/Roots.h"

#include "Syntax/Declarations.h"
#include "Syntax/TopLevel.h"

#include "llvm/ADT/SetVector.h"

namespace hipshift {
namespace {

bool isInTemplate(const Token &T) {
  for (const Token *At = &T; *At; At = &At->parent())
    if (startOfDeclaration(*At).is("template"))
      return true;
  return false;
}

class Finder {
public:
  explicit Finder(const ParseInput &Input) : Input(Input), Main(Input.Files.main()) {}

  Roots run() {
    for (const Place P : Input.Triggers)
      add(P);
    // NOLINTNEXTLINE(modernize-loop-convert): Used grows on the way
    for (size_t Next = 0; Next < Used.size(); ++Next)
      for (const Token *Use : Main.Source->uses(Used[Next]))
        add({&Main, Use});
    if (NeedsAllBodies || Input.Settings.ParseAlways)
      for (const Function &F : functionsIn(*Main.Source))
        add({&Main, F.Body});
    return std::move(Found);
  }

private:
  void add(Place P) {
    const SourceFile &File = *P.File->Source;
    const Function &Around = functionContaining(File, *P.At);
    const TopLevelDeclaration *Whole =
        P.At->inDirective() ? nullptr : topLevelDeclarationOf(File, *P.At);
    if (Around && !Found.Bodies.insert(&Around).second)
      return;
    Found.Places.push_back(P);
    if (const Macro *M = File.macroOf(*P.At); M && P.File == &Main)
      Used.insert(M->Name->Text);
    if (!Whole)
      return;
    const bool IsAlias = Whole->First->isAny({"typedef", "using"});
    const bool IsGeneric = P.File == &Main && isInTemplate(Around ? *Around.Body : *P.At);
    if (IsGeneric && Around) {
      Used.insert(beforeTemplateArguments(*Around.Name).Text);
      NeedsAllBodies |= Around.Name->is("operator") && Whole->First == Around.First;
    }
    if ((IsAlias || IsGeneric) && Followed.insert(Whole).second)
      for (const Token *Name : Whole->Names)
        if (Used.insert(Name->Text) && IsAlias)
          addUsesInHeaders(Name->Text);
  }

  void addUsesInHeaders(StringRef Alias) {
    for (const ReachedFile *Header : Input.Files.files().drop_front())
      for (const Token *Use : Header->Source->uses(Alias))
        if (Use->parent().is("(") && !functionAround(*Header->Source, *Use))
          Found.Places.push_back({Header, Use});
  }

  const ParseInput &Input;
  const ReachedFile &Main;
  Roots Found;
  llvm::SetVector<StringRef> Used; ///< the names whose uses in the main file are roots
  llvm::DenseSet<const TopLevelDeclaration *> Followed;
  bool NeedsAllBodies = false;
};

} // namespace

Roots findRoots(const ParseInput &Input) { return Finder(Input).run(); }

} // namespace hipshift

// Qualifies the project's global names that `using namespace std` makes ambiguous, now that HIP
// brings more of the standard library.

#include "Analysis/Headers/HeaderScope.h"
#include "Rule.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

/// The word `std` of each `using namespace std;`.
TokenList usingDirectivesIn(const SourceFile &File) {
  TokenList Found;
  for (const Token *T : File.uses("namespace"))
    if (T->previous().is("using") && T->next().is("std") && T->next().next().is(";"))
      Found.push_back(&T->next());
  return Found;
}

bool isAmbiguous(const Context &Ctx, const ScopeWord &Word, const Declaration &D) {
  // `std` has the C library's names only as aliases of the global ones.
  if (D.Where != Declaration::Scope::Global || D.Name->parent().previous().is("namespace") ||
      D.What == Declaration::Form::Forward || llvm::any_of(Word.Names, [](const ScopeName &Name) {
        return Name.Namespace.empty() && Name.Group->What != ScopeGroup::Kind::Word;
      }))
    return false;
  // A plain function is a better overload than a template.
  const bool IsPlainFunction =
      D.What == Declaration::Form::Function && !startOfDeclaration(*D.Name).is("template");
  return llvm::any_of(Word.Names, [&](const ScopeName &Name) {
    return Name.Namespace == "std" &&
           !(IsPlainFunction && Name.Group->What == ScopeGroup::Kind::Function) &&
           llvm::any_of(scopesOf(Ctx),
                        [&](const HeaderScope &Scope) { return Scope.gains(*Name.Group); });
  });
}

/// Whether \p T is looked up without a qualifier, outside the class that \p Own may name.
bool isUnqualifiedUse(const SourceFile &File, const Token &T, const Token &Own) {
  const Macro *Around = File.macroOf(T);
  if (T.previous().isAny({".", "->", "::", "~", "goto"}) || isSurelyDeclared(File, T) ||
      (T.inDirective() && (!Around || Around->hasParameter(T.Text) || T.next().is("##") ||
                           T.previous().isAny({"#", "##"}))))
    return false;
  for (const Token *Open = &T.parent(); *Open; Open = &Open->parent())
    if (Open->is("{") && isTagKeyword(keywordOfBrace(*Open)) &&
        &keywordOfBrace(*Open).next() == &Own)
      return false;
  return true;
}

/// Whether a using-directive of \p From, or of a header that it includes, is in force at \p T.
bool followsDirective(const Reach &Files, const ReachedFile &From, const Token &T) {
  const auto IsGlobal = [](const Token *Std) { return !Std->parent(); };
  for (const Token *Std : From.Source->derived<usingDirectivesIn>())
    if (T.inDirective() || (Std < &T && (IsGlobal(Std) || &T < &Std->parent().match())))
      return true;
  for (const Include &I : From.Source->includes())
    if (const ReachedFile *Header = Files.file(From.targetOf(I));
        Header && (I.Name < &T || T.inDirective()))
      for (const ReachedFile *Reached : Files.closure(*Header))
        if (llvm::any_of(Reached->Source->derived<usingDirectivesIn>(), IsGlobal))
          return true;
  return false;
}

class StandardName : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    if (llvm::all_of(Ctx.reach().files(), [](const ReachedFile *File) {
          return File->Source->derived<usingDirectivesIn>().empty();
        }))
      return {};
    for (const ReachedFile *File : Ctx.reach().files())
      for (const ScopeWord &Word : scopeWordsIn(*File->Source))
        for (const Declaration &D : Word.Declarations)
          if (isCertain({File, D.Name}) && Ctx.reach().macros(Word.Word).empty() &&
              isAmbiguous(Ctx, Word, D))
            Names[Word.Word].Globals.push_back({File, D.Name});

    std::vector<Place> Places;
    for (auto &[Word, Name] : Names) {
      Name.IsShadowed = Ctx.reach().anyUse({Word.val()}, [&](Place Use) {
        return !Name.declaresAt(Use.At) && isSurelyDeclared(*Use.File->Source, *Use.At) &&
               isUnqualifiedScope(*Use.At, Name);
      });
      for (const Token *T : Ctx.source().uses(Word))
        if (isUnqualifiedUse(Ctx.source(), *T, *Name.Globals.back().At) &&
            followsDirective(Ctx.reach(), Ctx.main(), *T))
          Name.Uses.push_back(T);
      if (Name.IsShadowed)
        llvm::append_range(Places, Ctx.places(Name.Uses));
    }
    return Places;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.isHipFile() || Ctx.buildsAsHip())
      return;
    for (const auto &[Word, Name] : Names) {
      for (const Token *T : Name.Uses)
        if (Ctx.isCuda(*T))
          qualify(Ctx, Out, *T, Name);
      if (isTranslationUnit(Ctx))
        reportInHeaders(Ctx, Out, Word, Name);
    }
  }

private:
  struct OwnName {
    std::vector<Place> Globals;
    TokenList Uses; ///< in the main file
    bool IsShadowed = false;

    bool declaresAt(const Token *T) const {
      return llvm::any_of(Globals, [&](Place P) { return P.At == T; });
    }
  };

  /// False for a constructor, which declares no other name.
  static bool isUnqualifiedScope(const Token &Declared, const OwnName &Name) {
    return !Name.declaresAt(&keywordOfBrace(Declared.parent()).next()) || !Declared.parent();
  }

  static void qualify(const Context &Ctx, ChangeBuilder &Out, const Token &T, const OwnName &Name) {
    const Token *Meant = Name.IsShadowed ? Ctx.meaningOf(T).Declaration : Name.Globals.front().At;
    if (Meant && !Name.declaresAt(Meant))
      return;
    // In `T name::f()`, the colons would join the name to the type.
    const Token &Before = T.previous();
    const bool FollowsType =
        T.next().is("::") && (Before.isIdentifier() || Before.is(">")) &&
        !Before.isAny({"void", "bool", "char", "short", "int", "long", "unsigned", "float",
                       "double", "auto", "const", "inline", "return", "else", "case", "typename",
                       "using", "__host__", "__device__"});
    if (Meant && !FollowsType)
      return Out.wrap(T, T, Before.is(":") && Before.End == T.Offset ? " ::" : "::");
    Out.report(
        Meant ? Severity::Error : Severity::Warning, T,
        fmt::format("with HIP's headers, the name '{0}' {1} 'std::{0}' too, which makes it "
                    "ambiguous; rename the project's declaration, or drop 'using namespace std'",
                    T.Text, Meant ? "finds" : "may find"),
        Folding::IfRepeated);
  }

  /// A header cannot know that its includer has the using-directive.
  static void reportInHeaders(const Context &Ctx, ChangeBuilder &Out, HashedWord Word,
                              const OwnName &Name) {
    for (const ReachedFile *File : Ctx.reach().files().drop_front()) {
      const auto IsLeft = [&](const Token *T) {
        return !T->inDirective() && isCertain({File, T}) &&
               isUnqualifiedUse(*File->Source, *T, *Name.Globals.back().At) &&
               !followsDirective(Ctx.reach(), *File, *T);
      };
      const Token &Entry = *File->entry()->Name;
      if (llvm::any_of(File->Source->uses(Word), IsLeft) && precedesInclude(Ctx, Entry))
        return Out.report(
            Name.IsShadowed ? Severity::Warning : Severity::Error, Entry,
            fmt::format("with HIP's headers, the name '{0}' in this header finds 'std::{0}' too, "
                        "which makes it ambiguous; move 'using namespace std' below this line",
                        Word.val()));
    }
  }

  static bool precedesInclude(const Context &Ctx, const Token &Include) {
    return llvm::any_of(Ctx.source().derived<usingDirectivesIn>(),
                        [&](const Token *Std) { return !Std->parent() && Std < &Include; });
  }

  llvm::MapVector<HashedWord, OwnName> Names;
};

} // namespace

HIPSHIFT_RULE(StandardName)

} // namespace hipshift

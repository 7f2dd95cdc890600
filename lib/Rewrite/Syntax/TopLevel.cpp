#include "Syntax/TopLevel.h"

#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

void addOperandTypes(TopLevelDeclaration &D, const Token &Open) {
  bool HasClass = false;
  for (const Token &T : upTo(&Open, &Open.match())) {
    const bool IsParameterName =
        T.next().isAny({",", ")"}) && !T.previous().isAny({"(", ",", "const", "::"});
    if (T.isIdentifier() && !IsParameterName && !T.is("const"))
      D.Names.push_back(&T);
    HasClass |= T.is("<");
    // A vector can come from a function that no header declares.
    D.HasHiddenEffect |= isVectorName(T.Text);
  }
  D.HasHiddenEffect |= D.First->is("template") && !HasClass;
}

void addNames(TopLevelDeclaration &D) {
  const Token &First = *D.First;
  D.HasHiddenEffect |= (First.is("using") && First.next().is("namespace")) ||
                       (First.next().is("(") &&
                        !First.isAny({"static_assert", "__attribute__", "__launch_bounds__"}));
  bool IsInValue = false;
  for (const Token *T = &First; *T && T < D.Last; T = &T->skip()) {
    if (T->is("operator"))
      return addOperandTypes(D, T->next().next());
    if (T->is("<") && !IsInValue && *readAngles(*T).Close)
      T = readAngles(*T).Close;
    IsInValue = T->isAny({"=", ":"}) || (IsInValue && !T->isAny({",", "{"}));
    if (T->is("{") && keywordOfBrace(*T).is("enum")) {
      for (const Token *Inner = &T->next(); *Inner && Inner < &T->match(); Inner = &Inner->skip())
        if (Inner->isIdentifier() && Inner->previous().isAny({"{", ","}))
          D.Names.push_back(Inner);
    } else if (T->is("(") && T->next().isAny({"*", "&"}) && T->match().previous().isIdentifier()) {
      D.Names.push_back(&T->match().previous());
    } else if (T->isIdentifier() && !IsInValue &&
               !T->isAny({"template", "const", "noexcept", "final", "struct", "union", "enum",
                          "__attribute__"})) {
      const Token &After = T->next().is("<") ? readAngles(T->next()).Close->next() : T->next();
      if (After.isAny({"(", ";", "=", "[", "{", ",", ":", "final", "__attribute__"}))
        D.Names.push_back(T);
    }
  }
}

std::vector<TopLevelDeclaration> findDeclarations(const SourceFile &File) {
  std::vector<TopLevelDeclaration> All;
  const Token *First = nullptr;
  const auto End = [&](const Token &Last, bool IsWhole) {
    addNames(All.emplace_back(
        TopLevelDeclaration{First, &Last, {}, false, !IsWhole || First->Branch != Last.Branch}));
    First = nullptr;
  };
  for (const Token *T = File.tokens().begin(); T != File.tokens().end(); ++T) {
    if (T->inDirective())
      continue;
    if (T->is("}") || (T->is("{") && isNamespaceScope(*T))) {
      // A macro may stand before the head of a namespace, or before its end.
      if (First && (T->is("}") || !First->isAny({"namespace", "inline", "extern"})))
        End(*T, false);
      First = nullptr;
      continue;
    }
    First = First ? First : T;
    const Token &Open = *T;
    if (Open.opens() && Open.ToMatch > 0)
      T = &Open.match();
    if (T->is(";") ||
        (T->is("}") && !T->next().is(";") && functionContaining(File, Open).Body == &Open))
      End(*T, true);
  }
  if (First)
    End(File.tokens().back(), false);
  return All;
}

} // namespace

ArrayRef<TopLevelDeclaration> topLevelDeclarations(const SourceFile &File) {
  return File.derived<findDeclarations>();
}

const TopLevelDeclaration *topLevelDeclarationOf(const SourceFile &File, const Token &T) {
  const ArrayRef<TopLevelDeclaration> All = topLevelDeclarations(File);
  const TopLevelDeclaration *Found =
      std::ranges::lower_bound(All, &T, {}, &TopLevelDeclaration::Last);
  return Found != All.end() && Found->First <= &T ? Found : nullptr;
}

bool isNamespaceScope(const Token &Bracket) {
  return !Bracket || (Bracket.is("{") &&
                      (opensLinkageBlock(Bracket) || keywordOfBrace(Bracket).is("namespace")));
}

} // namespace hipshift

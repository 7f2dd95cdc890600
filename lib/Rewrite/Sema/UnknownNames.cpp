#include "Sema/UnknownNames.h"

#include "Syntax/Declarations.h"

#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Sema.h"

namespace hipshift {
namespace {

using namespace clang;

/// Whether \p Name may be a type's, which the parser recovers from better by itself.
bool mayBeType(const Token &Name) {
  const Token *First = &Name, *After = &Name.next();
  while (qualifierOf(*First))
    First = &beforeTemplateArguments(qualifierOf(*First));
  const Token &Before = First->previous();
  if (After->is("("))
    return After->next().is("*") && After->skip().is("(");
  // Before any `<` Clang may want a template, and it crashes if it is given a value.
  if (After->isIdentifier() || After->isAny({"{", "::", "...", "<"}) ||
      Before.isAny({"new", "const", "volatile", "static", "extern", "__shared__", "typedef",
                    "struct", "public"}) ||
      (Before.is("<") && closingAngle(Before)) ||
      (Before.is("=") && Before.previous().previous().is("using")))
    return true;
  const bool HasStar = After->isAny({"*", "&", "&&"});
  while (After->isAny({"*", "&", "&&"}))
    After = &After->next();
  if (HasStar && (After->isAny({")", ">", ",", "const", "__restrict__"}) || !Before ||
                  Before.isAny({";", "{", "}"})))
    return true;
  // A parameter or a loop's variable, and a cast.
  return (HasStar && Before.isAny({"(", ","}) && After->next().isAny({",", ")", "=", ":"}) &&
          Name.parent().skip().isAny({"{", "const", ":"})) ||
         (Before.is("(") && After->is(")") &&
          (After->next().isIdentifier() || After->next().Kind == TokenKind::Number));
}

/// Clang asks for the correction of a misspelling wherever a look-up has failed.
class Placeholders : public ExternalSemaSource {
public:
  Placeholders(ASTContext &Context, std::function<const Token &(SourceLocation)> TokenAt)
      : TokenAt(std::move(TokenAt)) {
    DeclContext *Global = Context.getTranslationUnitDecl();
    IdentifierInfo *Name = &Context.Idents.get("__unknown");
    Namespace = NamespaceDecl::Create(Context, Global, false, {}, {}, Name, nullptr, false);
    Value = VarDecl::Create(Context, Global, {}, {}, Name, Context.IntTy, nullptr, SC_Extern);
    Value->setInvalidDecl();
  }

  TypoCorrection CorrectTypo(const DeclarationNameInfo &Name, int Kind, Scope * /*In*/,
                             CXXScopeSpec * /*Qualifier*/, CorrectionCandidateCallback & /*Wanted*/,
                             DeclContext *OfMember, bool /*IsEntering*/,
                             const ObjCObjectPointerType * /*Object*/) override {
    if (OfMember)
      return {};
    if (Kind == Sema::LookupNestedNameSpecifierName)
      return Namespace;
    const Token &At = TokenAt(Name.getLoc());
    const bool IsInExpression =
        At.parent() && !(At.parent().is("{") && keywordOfBrace(At.parent()));
    return Kind == Sema::LookupOrdinaryName && IsInExpression && !mayBeType(At)
               ? TypoCorrection(Value)
               : TypoCorrection();
  }

private:
  std::function<const Token &(SourceLocation)> TokenAt;
  NamespaceDecl *Namespace;
  VarDecl *Value;
};

} // namespace

void supplyUnknownNames(Sema &Actions, std::function<const Token &(SourceLocation)> TokenAt) {
  Actions.addExternalSource(new Placeholders(Actions.getASTContext(), std::move(TokenAt)));
}

} // namespace hipshift

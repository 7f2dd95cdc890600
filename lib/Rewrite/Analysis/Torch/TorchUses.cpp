#include "Analysis/Torch/TorchUses.h"

#include "Preprocessor/TorchProfile.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

bool projectDeclares(const Context &Ctx, StringRef Name) {
  return !Ctx.reach().macros(Name).empty() || Ctx.reach().anyUse({Name}, [](Place Use) {
    return isSurelyDeclared(*Use.File->Source, *Use.At);
  });
}

/// By a `using` for the namespace.
bool opensScope(const Context &Ctx, StringRef Scope) {
  return Ctx.reach().anyUse({Scope}, [](Place Use) {
    const Token &Before = startOfQualifiedName(*Use.At).previous();
    return Before.is("using") || Before.is("namespace");
  });
}

/// `namespace Alias = at::cuda;`
bool isAliasOf(const Context &Ctx, const Token &Alias, StringRef Scope) {
  return Ctx.reach().anyUse({Scope}, [&](Place Use) {
    const Token &Before = startOfQualifiedName(*Use.At).previous();
    return Before.is("=") && Before.previous().is(Alias.Text) && Use.At->next().is(";");
  });
}

bool meansTorchName(const Context &Ctx, const TorchName &Row, const Token &T) {
  const Token &Scope = qualifierOf(T);
  if (isMemberAccess(T) || isTestedForDefinition(T) || T.previous().isAny({"define", "undef"}) ||
      (Scope && !Scope.is(Row.Scope) && !isAliasOf(Ctx, Scope, Row.Scope)))
    return false;
  // These are PyTorch's even in a header that counts on its includer for the includes.
  if (Scope && qualifierOf(Scope).isAny({"at", "c10", "native"}))
    return true;
  return (Row.Name.starts_with("C10_") || includesTorch(Ctx.reach())) &&
         (Scope || Row.isGlobal() || opensScope(Ctx, Row.Scope)) && !qualifierOf(Scope) &&
         !projectDeclares(Ctx, Row.Name);
}

} // namespace

const Token &startOfQualifiedName(const Token &Name) {
  const Token *First = &Name;
  while (qualifierOf(*First).isIdentifier())
    First = &qualifierOf(*First);
  return First->previous().is("::") ? First->previous() : *First;
}

std::vector<TorchUse> torchUses(const Context &Ctx) {
  std::vector<TorchUse> Uses;
  for (const TorchName &Row : torchNames())
    for (const Token *T : Ctx.source().uses(Row.Name))
      if (Ctx.isEditable(*T) && meansTorchName(Ctx, Row, *T))
        Uses.push_back({&Row, &startOfQualifiedName(*T), T});
  return Uses;
}

} // namespace hipshift

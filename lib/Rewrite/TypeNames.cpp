#include "TypeNames.h"

#include "Declarations.h"
#include "Functions.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

bool isVectorType(const Token &T) {
  if (T.Row)
    return T.Row->isType() && T.Row->HipForm.starts_with("HIP_vector_type");
  if (!T.isIdentifier() || T.Text.back() < '1' || T.Text.back() > '4')
    return false;
  const StringRef Element = T.Text.drop_back();
  return Element == "float" || Element == "double" ||
         llvm::is_contained({"char", "short", "int", "long", "longlong"},
                            Element.drop_front(Element.starts_with("u")));
}

llvm::StringSet<> namesOfTypes(const Context &File,
                               llvm::function_ref<bool(const Token &)> IsType) {
  llvm::StringSet<> Names;
  std::vector<std::pair<StringRef, StringRef>> Aliases;
  anyToken(File, [&](const Token &T) {
    if (IsType(T))
      Names.insert(T.Text);
    if (T.is("typedef")) {
      const Token &Type = T.next().isAny({"struct", "const"}) ? T.next().next() : T.next();
      Aliases.emplace_back(Type.next().Text, Type.Text);
    } else if (T.is("using") && T.next().next().is("=")) {
      Aliases.emplace_back(T.next().Text, T.next().next().next().Text);
    } else if (T.is("define") && T.inDirective() && !T.next().next().next()) {
      Aliases.emplace_back(T.next().Text, T.next().next().Text);
    }
    return false;
  });
  for (size_t Before = 0; std::exchange(Before, Names.size()) != Names.size();)
    for (const auto &[Alias, Type] : Aliases)
      if (Names.contains(Type) && Alias != "*")
        Names.insert(Alias);
  return Names;
}

const Token &declaredType(const Context &File, const Token &Name) {
  for (const Token *T = &Name; Name && T-- != File.source().tokens().begin();) {
    if (T->Text != Name.Text || !T->next().isAny({";", "=", ",", ")", "[", "{", "("}))
      continue;
    const Token *Type = &T->previous();
    while (Type->isAny({"*", "&", "const", "volatile", "__restrict__", "__restrict"}))
      Type = &Type->previous();
    if (Type->is(",") && !T->parent().isAny({"(", "["}) && !opensInitialiser(T->parent())) {
      for (Type = &startOfStatement(*T);
           Type->next().isIdentifier() && !Type->next().next().isAny({",", "=", "["});)
        Type = &Type->next();
    }
    const bool IsProduct = T->previous().isAny({"*", "&"}) &&
                           Type->previous().Kind == TokenKind::Punctuator &&
                           !Type->previous().isAny({"(", ",", ";", "{", "}", "::"});
    if (Type->isIdentifier() && !IsProduct && !Type->isAny({"return", "else", "case"}))
      return *Type;
  }
  return Token::none();
}

const Token &variableEndingAt(const Token &Last) {
  const Token *T = &Last;
  while (T->is("]"))
    T = &T->match().previous();
  return T->isIdentifier() ? *T : Token::none();
}

bool opensInitialiser(const Token &Brace) {
  const Token &Before = Brace.previous();
  if (!Brace.is("{") || !Brace.match())
    return false;
  if (Before.isAny({"=", "return", "(", ","}))
    return true;
  if (Before.is("{"))
    return opensInitialiser(Before);
  if (Before.isAny({"else", "do", "try", "const", "override", "noexcept", "mutable"}) ||
      !(Before.isIdentifier() || Before.isAny({">", "]", ")"})) ||
      (Before.is(")") && Before.match().previous().isIdentifier() &&
       !Before.match().previous().is("return")))
    return false;
  for (const Token *T = &Brace.next(); *T && T != &Brace.match(); T = &T->skip())
    if (T->is(";"))
      return false;
  return Brace.skip().isAny({";", ",", ")", "{", ">>>"}) && !keywordOfBrace(Brace);
}

} // namespace hipshift

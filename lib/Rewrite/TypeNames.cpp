#include "TypeNames.h"

#include "Declarations.h"
#include "Functions.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

namespace {

struct Alias {
  const Token *Keyword;
  HashedWord Name, Type;
};

std::vector<Alias> aliasesIn(const SourceFile &File) {
  std::vector<Alias> Found;
  const auto Add = [&](const Token &Keyword, const Token &Name, const Token &Type) {
    if (Name.isIdentifier() && Type.isIdentifier())
      Found.push_back({&Keyword, File.wordOf(Name), File.wordOf(Type)});
  };
  for (const Token &T : each(File.usesOfAny({"typedef", "using", "define"}))) {
    const Token &Second = T.next().next();
    if (T.is("typedef")) {
      const Token &Type = T.next().isAny({"struct", "const"}) ? Second : T.next();
      Add(T, Type.next(), Type);
    } else if (T.is("using") && Second.is("=")) {
      Add(T, T.next(), Second.next());
    } else if (T.is("define") && T.inDirective() && !Second.next()) {
      Add(T, T.next(), Second);
    }
  }
  return Found;
}

/// Of a word's uses in one branch, the first that is not switched off stands for all.
TokenList vectorTypesIn(const SourceFile &File) {
  TokenList Found = File.usesIf(isVectorName);
  llvm::append_range(Found, File.tableNames());
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> Seen;
  llvm::erase_if(Found, [&](const Token *T) {
    return !isVectorType(*T) || File.isSwitchedOff(T->Offset) ||
           !Seen.insert({T->Word, T->Branch}).second;
  });
  return Found;
}

/// The word that gives the type, if \p Name is declared here.
const Token &typeIfDeclared(const Token &Name) {
  if (!Name.next().isAny({";", "=", ",", ")", "[", "{", "("}))
    return Token::none();
  const Token *Type = &Name.previous();
  while (Type->isAny({"*", "&", "const", "volatile", "__restrict__", "__restrict"}))
    Type = &Type->previous();
  if (Type->is(",") && !Name.parent().isAny({"(", "["}) && !opensInitialiser(Name.parent())) {
    for (Type = &startOfStatement(Name);
         Type->next().isIdentifier() && !Type->next().next().isAny({",", "=", "["});)
      Type = &Type->next();
  }
  const bool IsProduct = Name.previous().isAny({"*", "&"}) &&
                         Type->previous().Kind == TokenKind::Punctuator &&
                         !Type->previous().isAny({"(", ",", ";", "{", "}", "::"});
  return Type->isIdentifier() && !IsProduct && !Type->isAny({"return", "else", "case"})
             ? *Type
             : Token::none();
}

} // namespace

bool isVectorName(StringRef Word) {
  if (Word.empty() || Word.back() < '1' || Word.back() > '4')
    return false;
  const StringRef Element = Word.drop_back();
  return Element == "float" || Element == "double" ||
         llvm::is_contained({"char", "short", "int", "long", "longlong"},
                            Element.drop_front(Element.starts_with("u")));
}

bool isVectorType(const Token &T) {
  return T.Row ? T.Row->isType() && T.Row->HipForm.starts_with("HIP_vector_type")
               : T.isIdentifier() && isVectorName(T.Text);
}

WordSet namesOfTypes(const Context &File, llvm::function_ref<TokenList(const SourceFile &)> Types) {
  WordSet Names;
  for (const ReachedFile *In : File.reach().files())
    for (const Token *T : Types(*In->Source))
      if (T->isIdentifier() && isPorted(*In, *T))
        Names.insert(In->Source->wordOf(*T));
  // A round follows a whole chain of aliases, but for the links that come before their types.
  for (size_t Before = 0, Rounds = 64;
       std::exchange(Before, Names.size()) != Names.size() && Rounds > 0; --Rounds)
    for (const ReachedFile *In : llvm::reverse(File.reach().files()))
      for (const Alias &Each : In->Source->derived<aliasesIn>())
        if (Names.contains(Each.Type) && isPorted(*In, *Each.Keyword))
          Names.insert(Each.Name);
  return Names;
}

WordSet namesOfTypes(const Context &File, std::initializer_list<StringRef> Types) {
  return namesOfTypes(File, [&](const SourceFile &In) { return In.usesOfAny(Types); });
}

WordSet namesOfVectors(const Context &File) {
  return namesOfTypes(File, [](const SourceFile &In) { return In.derived<vectorTypesIn>(); });
}

const Token &declaredType(const Context &File, const Token &Name) {
  const auto [Known, IsNew] = File.DeclaredTypes.try_emplace(Name.Text);
  auto &Declarations = Known->second;
  if (IsNew)
    for (const Token *Use : File.source().uses(Name.Text))
      if (const Token &Type = typeIfDeclared(*Use))
        Declarations.emplace_back(Use, &Type);
  const auto After =
      llvm::partition_point(Declarations, [&](const auto &Each) { return Each.first < &Name; });
  return After == Declarations.begin() ? Token::none() : *std::prev(After)->second;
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

#include "Functions.h"

#include "Declarations.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool standsFor(const Context &File, const Token &T, StringRef Keyword, unsigned Depth) {
  return T.is(Keyword) || (T.isIdentifier() && Depth < 4 &&
                           llvm::any_of(
                               File.reach().macros(T.Text),
                               [&](const ReachedMacro &M) {
                                 return M.Definition->Body.size() < 24 &&
                                        llvm::any_of(
                                            M.Definition->Body,
                                            [&](const Token &Inner) {
                                              return standsFor(File, Inner, Keyword, Depth + 1);
                                            });
                               }));
}

/// A constructor's initialisers may hold braces.
const Token &headOf(const Token &Brace) {
  const Token *First = &startOfDeclaration(Brace);
  while (First->previous().is("}") && (First == &Brace || First->is(",")) &&
         First->previous().match().previous().previous().isAny({",", ":"}))
    First = &startOfDeclaration(First->previous().match());
  return *First;
}

/// `[=] __device__ (int i) {`
bool opensDeviceLambda(const Token &Brace) {
  const Token &Before =
      Brace.previous().is("mutable") ? Brace.previous().previous() : Brace.previous();
  return Before.is(")") && Before.match().previous().is("__device__") &&
         Before.match().previous().previous().is("]");
}

} // namespace

bool standsFor(const Context &File, const Token &T, StringRef Keyword) {
  return standsFor(File, T, Keyword, 0);
}

const Token &startOfDeclaration(const Token &T) {
  const Token *First = &startOfStatement(T);
  while (First->isAny({"public", "protected", "private"}) && First->next().is(":"))
    First = &First->next().next();
  return *First;
}

const Token &startOfSpecifiers(const Token &Name) {
  const Token *T = &startOfDeclaration(Name);
  // A macro's parameters are no part of what it declares.
  if (T->inDirective() && T->is("(") && T->previous().previous().is("define"))
    T = &T->skip();
  for (;;) {
    if (T->is("template")) {
      int Depth = 0;
      do {
        T = &T->skip();
        Depth += T->is("<") - (T->isAny({">", ">>"}) ? static_cast<int>(T->Text.size()) : 0);
      } while (*T && Depth > 0);
      T = &T->next();
    } else if (T->is("extern") && T->next().Kind == TokenKind::Literal) {
      T = &T->next().next();
    } else if (T->is("[") || (T->Text.contains("NAMESPACE") && T->next().isIdentifier())) {
      T = &T->skip();
    } else {
      return *(*T && T < &Name ? T : &Name);
    }
  }
}

Function functionAt(const Context &File, const Token &Brace) {
  Function Found;
  if (!Brace.is("{") || !Brace.match() || Brace.previous().isAny({"=", ",", "(", "]"}) ||
      keywordOfBrace(Brace))
    return Found;
  const Token &First = headOf(Brace);
  bool HasHost = false;
  for (const Token *T = &First; *T && T < &Brace; T = &T->skip()) {
    Found.IsKernel |= standsFor(File, *T, "__global__", 0);
    Found.IsOnDevice |= standsFor(File, *T, "__device__", 0);
    HasHost |= standsFor(File, *T, "__host__", 0);
    const bool IsName = T->is("operator") ||
                        ((T->isIdentifier() || T->isAny({"]", ">"})) && T->next().is("(") &&
                         !T->isAny({"__attribute__", "__declspec", "__launch_bounds__", "decltype",
                                    "__maxnreg__", "__cluster_dims__", "alignas"}));
    if (!*Found.Name &&
        (IsName || (T->is("[") && T->skip().isAny({"(", "__device__", "__host__"}))))
      Found.Name = T;
  }
  if (!*Found.Name || Found.Name->isAny({"if", "for", "while", "switch", "catch"}))
    return {};
  Found.First = &First;
  Found.Body = &Brace;
  Found.IsOnDevice |= Found.IsKernel;
  Found.IsOnHost = HasHost || !Found.IsOnDevice;
  return Found;
}

Function functionAround(const Context &File, const Token &T) {
  Function Outermost;
  const Token *Lambda = nullptr;
  for (const Token *Open = &T.parent(); *Open; Open = &Open->parent()) {
    if (Open->is("{") && opensDeviceLambda(*Open))
      Lambda = Open;
    if (const Function Found = functionAt(File, *Open); *Found.Body)
      Outermost = Found;
  }
  if (Lambda && !Outermost.IsOnDevice)
    return {Lambda, &Token::none(), Lambda, false, true, false};
  return Outermost;
}

std::vector<Function> deviceFunctions(const Context &File) {
  std::vector<Function> All;
  uint32_t End = 0;
  for (const Token &T : each(File.source().braces())) {
    if (T.Offset < End || !File.isOpen(T) || !T.match() ||
        !(T.previous().isAny({")", "}", ">"}) || T.previous().isIdentifier()))
      continue;
    const Function Found =
        opensDeviceLambda(T) ? functionAround(File, T.next()) : functionAt(File, T);
    if (Found.IsOnDevice) {
      All.push_back(Found);
      End = T.match().End;
    }
  }
  return All;
}

bool isPlainCall(const Token &Name) {
  const Token &Before = Name.previous();
  const bool IsDeclared = Before.isIdentifier() && !Before.previous().is("define") &&
                          !Before.isAny({"return", "else", "do", "case", "and", "or", "not"});
  return Name.next().is("(") && !Before.isAny({".", "->"}) && !qualifierOf(Name) && !IsDeclared;
}

bool callsRuntime(const Token &T) {
  return T.Row && T.Row->Kind == NameKind::Function && !T.Row->Hip.empty() &&
         T.Text.starts_with("cuda") && T.next().is("(");
}

bool isPorted(const ReachedFile &File, const Token &T) {
  return !File.isForNvidia(T) && !File.Source->isSwitchedOff(T.Offset);
}

bool anyUse(const Context &File, std::initializer_list<StringRef> Words,
            llvm::function_ref<bool(const Token &)> Test) {
  for (const StringRef Spelling : Words) {
    const HashedWord Word(Spelling);
    for (const ReachedFile *In : File.reach().files())
      for (const Token *T : In->Source->uses(Word))
        if (isPorted(*In, *T) && (!Test || Test(*T)))
          return true;
  }
  return false;
}

} // namespace hipshift

#include "Analysis/Candidates.h"

#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"
#include "Syntax/TopLevel.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

struct Alias {
  const Token *Keyword;
  HashedWord Name, Type;
};

/// By how far they can be seen.
struct Aliases {
  std::vector<Alias> Global; ///< in a namespace, or a macro
  std::vector<Alias> Members, Local;
};

Aliases aliasesIn(const SourceFile &File) {
  Aliases Found;
  const auto Add = [&](const Token &Keyword, const Token &Name, const Token &Type) {
    if (!Name.isIdentifier() || !Type.isIdentifier() ||
        Type.isAny({"typename", "decltype", "const", "struct", "enum"}) ||
        (Type.previous().is("::") && Type.previous().previous().Text.starts_with(">")))
      return;
    (Keyword.inDirective() || isNamespaceScope(Keyword.parent()) ? Found.Global
     : functionAround(File, Keyword)                             ? Found.Local
                                                                 : Found.Members)
        .push_back({&Keyword, File.wordOf(Name), File.wordOf(Type)});
  };
  for (const Token &T : each(File.usesOfAny({"typedef", "using", "define"}))) {
    const Token &Second = T.next().next();
    if (T.is("define") && T.inDirective() && !Second.next())
      Add(T, T.next(), Second);
    if (T.is("define") || (T.is("using") && !Second.is("=")))
      continue;
    const Token *First = T.is("using") ? &Second.next() : &T.next(), *End = First;
    while (*End && !End->isAny({";", "{"}))
      End = &End->skip();
    const Token &Name = T.is("using")             ? T.next()
                        : End->previous().is("]") ? End->previous().match().previous()
                                                  : End->previous();
    // A template library has very many members that are aliases of other templates.
    const bool HasArguments =
        llvm::any_of(upTo(First, End), [](const Token &Part) { return Part.is("<"); });
    for (const Token &Type :
         End->is(";") && (!HasArguments || !keywordOfBrace(T.parent()).isAny({"struct", "class"}))
             ? upTo(First, End)
             : ArrayRef<Token>())
      if (&Type != &Name && !Type.next().is("::"))
        Add(T, Name, Type);
  }
  return Found;
}

/// A pass follows a whole chain of aliases, but for the links that come before their types.
bool followAliases(const ReachedFile &In, ArrayRef<Alias> Links, WordSet &Names) {
  const size_t Before = Names.size();
  for (const Alias &Each : Links)
    if (Names.contains(Each.Type) && In.isPorted(*Each.Keyword))
      Names.insert(Each.Name);
  return Names.size() != Before;
}

/// Whether the file could name a member of another file's class: after `.`, `->` or `::`, in a
/// member's definition, or in a derived class.
bool mayNameMember(const SourceFile &File, HashedWord Word) {
  return llvm::any_of(each(File.uses(Word)), [&](const Token &T) {
    if (isMemberAccess(T) || T.previous().is("::") ||
        functionContaining(File, T).Name->previous().is("::"))
      return true;
    for (const Token *Open = &T.parent(); *Open; Open = &Open->parent())
      if (const Token &Keyword = Open->is("{") ? keywordOfBrace(*Open) : Token::none();
          Keyword.next().next().is(":"))
        return !isSurelyDeclared(File, T) && !startOfDeclaration(Keyword).is("template");
    return false;
  });
}

/// The words for the types that hold in every file of the unit.
WordSet globalNames(const Context &Ctx, TypeFinder Types) {
  WordSet Names;
  for (const ReachedFile *In : Ctx.reach().files())
    for (const Token *T : Types(*In->Source))
      if (T->isIdentifier() && In->isPorted(*T))
        Names.insert(In->Source->wordOf(*T));
  for (int Rounds = Names.empty() ? 0 : 64; Rounds > 0; --Rounds) {
    bool HasGrown = false;
    for (const ReachedFile *In : llvm::reverse(Ctx.reach().files()))
      HasGrown |= followAliases(*In, In->Source->derived<aliasesIn>().Global, Names);
    if (!HasGrown)
      break;
  }
  return Names;
}

/// Calls \p Use for each header that spells one of \p Global, with those words and the aliases that
/// its classes have for them.
void forEachUser(const Context &Ctx, const WordSet &Global,
                 llvm::function_ref<void(const SourceFile &, const WordSet &)> Use) {
  for (const ReachedFile *Header : Ctx.reach().files().drop_front()) {
    const SourceFile &File = *Header->Source;
    WordSet Own;
    for (const HashedWord Word : Global)
      if (!File.uses(Word).empty())
        Own.insert(Word);
    if (Own.empty())
      continue;
    followAliases(*Header, File.derived<aliasesIn>().Members, Own);
    Use(File, Own);
  }
}

/// Adds the main file's own aliases.
void addOwnAliases(const Context &Ctx, WordSet &Names) {
  const auto &[Global, Members, Local] = Ctx.source().derived<aliasesIn>();
  for (int Rounds = Names.empty() ? 0 : 64; Rounds > 0; --Rounds)
    if (!followAliases(Ctx.main(), Global, Names) && !followAliases(Ctx.main(), Members, Names) &&
        !followAliases(Ctx.main(), Local, Names))
      break;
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

WordSet findVectorNames(const Context &Ctx) { return namesOfTypes(Ctx, cached<vectorTypesIn>); }

/// Spreads from a type's name to what is declared with it.
class Spreader {
public:
  explicit Spreader(const WordSet &Types) : Found(Types) {}

  /// The names after \p Type in its statement, or in its parameter.
  void addDeclarators(const SourceFile &File, const Token &Type) {
    const bool IsParameter = Type.parent().is("(") && !Type.parent().previous().is("for");
    bool IsInValue = false;
    for (const Token *T = &Type.next(); *T && !T->isAny({";", ")", "]", "}"}); T = &T->skip()) {
      if (!Visited.insert(T).second ||
          (IsParameter && T->is(",") && !isInTemplateArguments(Type, *T)) ||
          (T->is("{") && T->previous().is(")")))
        break;
      IsInValue = T->is("=") || (IsInValue && !T->is(","));
      if (T->isIdentifier() && !IsInValue &&
          T->next().isAny({";", ",", "=", "[", "(", ")", "{", ":"}))
        Found.insert(File.wordOf(*T));
    }
  }

  /// Whether the `auto` or `decltype` at \p Keyword may stand for one of the types. A parameter has
  /// no value to tell by.
  bool mayBeDeducedAt(const Token &Keyword, bool MayInstantiate) const {
    if (Keyword.parent().is("(") && !Keyword.parent().previous().isAny({"for", "if"}))
      return MayInstantiate;
    for (const Token *T = &Keyword; *T && !T->isAny({";", "{"}); T = &T->next())
      if (T->isIdentifier() && Found.has(T->Text))
        return true;
    return false;
  }

  WordSet Found;

private:
  static bool isInTemplateArguments(const Token &Type, const Token &Comma) {
    return Type.previous().is("<") && &closingAngle(Type.previous()) > &Comma;
  }

  llvm::DenseSet<const Token *> Visited;
};

} // namespace

bool isVectorType(const Token &T) {
  return T.Row ? T.Row->isType() && T.Row->HipForm.starts_with("HIP_vector_type")
               : T.isIdentifier() && isVectorName(T.Text);
}

WordSet namesOfTypes(const Context &Ctx, TypeFinder Types) {
  const WordSet Global = globalNames(Ctx, Types);
  WordSet Names = Global;
  for (const ReachedFile *Header :
       Global.empty() ? ArrayRef<const ReachedFile *>() : Ctx.reach().files().drop_front()) {
    WordSet Own;
    for (const Alias &Each : Header->Source->derived<aliasesIn>().Members)
      if ((Global.contains(Each.Type) || Own.contains(Each.Type)) && Own.insert(Each.Name).second &&
          !Names.contains(Each.Name) && mayNameMember(Ctx.source(), Each.Name))
        Names.insert(Each.Name);
  }
  addOwnAliases(Ctx, Names);
  return Names;
}

const WordSet &namesOfVectors(const Context &Ctx) { return Ctx.derived<findVectorNames>(); }

WordSet namesWithTypes(const Context &Ctx, TypeFinder Types) {
  const SourceFile &Main = Ctx.source();
  const WordSet Global = globalNames(Ctx, Types);
  if (Global.empty())
    return {};
  WordSet TypeNames = Global, Values, Asked;
  const auto IsNamed = [&](HashedWord Member) {
    return Asked.insert(Member).second && mayNameMember(Main, Member);
  };
  forEachUser(Ctx, Global, [&](const SourceFile &Header, const WordSet &Own) {
    for (const HashedWord Type : Own) {
      if (!Global.contains(Type) && mayNameMember(Main, Type))
        TypeNames.insert(Type);
      for (const Token &T : each(Header.uses(Type))) {
        if (T.parent().is("(") || functionAround(Header, T))
          continue;
        Spreader Declared({});
        Declared.addDeclarators(Header, T);
        for (const HashedWord Name : Declared.Found)
          if (isNamespaceScope(T.parent()) || IsNamed(Name))
            Values.insert(Name);
      }
    }
  });
  addOwnAliases(Ctx, TypeNames);
  Spreader Names(TypeNames);
  Names.Found.insert(Values.begin(), Values.end());
  WordSet Generic;
  for (const Token &Keyword : each(Main.usesOfAny({"class", "typename"})))
    if (Keyword.previous().isAny({"<", ","}) && Keyword.next().isIdentifier())
      Generic.insert(Main.wordOf(Keyword.next()));
  const bool MayInstantiate =
      llvm::any_of(Main.words(), [&](HashedWord Word) { return Global.contains(Word); });
  for (const Token &T : each(Main.usesIf([&](StringRef Word) {
         return TypeNames.has(Word) || (MayInstantiate && Generic.has(Word));
       })))
    Names.addDeclarators(Main, T);
  for (const Token &T : each(Main.usesOfAny({"auto", "decltype"})))
    if (Names.mayBeDeducedAt(T, MayInstantiate))
      Names.addDeclarators(Main, T);
  return std::move(Names.Found);
}

TokenList withTakers(const SourceFile &File, TokenList Types) {
  for (size_t Index = 0, Count = Types.size(); Index < Count; ++Index)
    if (const Token &Callee = calleeAround(*Types[Index]);
        Callee && !functionAround(File, *Types[Index]))
      Types.push_back(&Callee);
  return Types;
}

bool hasOperandIn(const Token &Sign, const WordSet &Names) {
  const auto Ends = [](const Token &T) {
    return !T || T.isAny({";", ",", "{", "}", "=", "&&", "||", "?", ":", "<", ">",
                          "<=", ">=", "==", "!="});
  };
  const Token *First = &Sign, *Last = &Sign;
  while (!Ends(First->previous()) && !First->previous().opens() && *First)
    First = First->previous().isAny({")", "]"}) ? &First->previous().match() : &First->previous();
  while (!Ends(Last->next()) && !Last->next().isAny({")", "]"}) && *Last)
    Last = Last->next().opens() ? &Last->next().match() : &Last->next();
  return llvm::any_of(through(First, Last),
                      [&](const Token &T) { return T.isIdentifier() && Names.has(T.Text); });
}

} // namespace hipshift

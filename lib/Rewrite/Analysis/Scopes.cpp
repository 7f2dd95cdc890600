#include "Analysis/Scopes.h"

#include "Syntax/Declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isRoot(StringRef Word) {
  return llvm::is_contained({"cub", "thrust", "cuda", "cooperative_groups"}, Word);
}

TokenList aliasesAndUsings(const SourceFile &File) {
  TokenList Keywords;
  llvm::copy_if(File.uses("namespace"), std::back_inserter(Keywords), [](const Token *T) {
    return T->previous().is("using") || T->next().next().is("=");
  });
  return Keywords;
}

class Resolver {
public:
  explicit Resolver(const Context &Ctx) : Ctx(Ctx) {
    for (const ReachedFile *Reached : Ctx.reach().files())
      for (const Token &T : each(ArrayRef(Reached->Source->derived<aliasesAndUsings>())))
        if (!Reached->isForNvidia(T))
          noteNamespace(T);
  }

  std::vector<ScopedName> run() {
    std::vector<ScopedName> Names;
    const auto MayStart = [&](StringRef Word) {
      return isRoot(Word) || Aliases.contains(Word) || !behindUsing(Word).empty();
    };
    for (const Token &T : each(Ctx.source().usesIf(MayStart))) {
      if ((Used.empty() && !T.next().is("::")) || qualifierOf(T) || isMemberAccess(T))
        continue;
      if (isLibrary(T) && T.next().is("::"))
        Names.push_back(follow(T, T.Text.str(), true));
      else if (Aliases.contains(T.Text) && T.next().is("::"))
        Names.push_back(follow(T, Aliases[T.Text], false));
      else if (std::string Full = behindUsing(T.Text);
               !Full.empty() && T.next().isAny({"(", "<", "::", ",", ">", "{"}))
        Names.push_back(follow(T, std::move(Full), false));
    }
    return Names;
  }

private:
  bool isLibrary(const Token &T) const {
    return isRoot(T.Text) && !qualifierOf(T) && !(T.Row && Ctx.isUserDefined(*T.Row));
  }

  static ScopedName follow(const Token &First, std::string Full, bool IsSpeltOut) {
    ScopedName Name{{{&First, std::move(Full)}}, IsSpeltOut};
    for (const Token *T = &First; T->next().is("::") && T->next().next().isIdentifier();) {
      T = &T->next().next();
      Name.Parts.push_back({T, fmt::format("{}::{}", Name.Parts.back().Full, T->Text)});
    }
    return Name;
  }

  void noteNamespace(const Token &Keyword) {
    const bool IsAlias = Keyword.next().next().is("=");
    const Token *Target = IsAlias ? &Keyword.next().next().next() : &Keyword.next();
    if (Target->is("::"))
      Target = &Target->next();
    if (!isLibrary(*Target))
      return;
    const std::string Full = follow(*Target, Target->Text.str(), true).Parts.back().Full;
    if (IsAlias)
      Aliases[Keyword.next().Text] = Full;
    else if (Keyword.previous().is("using") && Full != "cuda" && !llvm::is_contained(Used, Full))
      Used.push_back(Full);
  }

  std::string behindUsing(StringRef Word) {
    for (const std::string &Namespace : Used) {
      std::string Full = (Namespace + "::").append(Word);
      if (Ctx.tables().name(Full) && !isDeclared(Word))
        return Full;
    }
    return "";
  }

  bool isDeclared(StringRef Word) {
    const auto [Known, IsNew] = Declared.try_emplace(Word);
    if (IsNew)
      Known->second = llvm::any_of(Ctx.reach().files(), [&](const ReachedFile *Reached) {
        return llvm::any_of(each(Reached->Source->uses(Word)), [&](const Token &T) {
          return T.previous().is("define") || declarationAt(*Reached->Source, T);
        });
      });
    return Known->second;
  }

  const Context &Ctx;
  llvm::StringMap<std::string> Aliases;
  std::vector<std::string> Used;
  llvm::StringMap<bool> Declared;
};

std::vector<ScopedName> resolve(const Context &Ctx) { return Resolver(Ctx).run(); }

} // namespace

const Token &ScopedName::part(StringRef Full) const {
  const auto Found = std::ranges::find(Parts, Full, &Part::Full);
  return Found == Parts.end() ? Token::none() : *Found->At;
}

ArrayRef<ScopedName> findScopedNames(const Context &Ctx) { return Ctx.derived<resolve>(); }

} // namespace hipshift

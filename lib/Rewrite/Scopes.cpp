#include "Scopes.h"

#include "Declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isRoot(const Token &T) {
  return T.isAny({"cub", "thrust", "cuda", "cooperative_groups"}) && !qualifierOf(T);
}

class Resolver {
public:
  explicit Resolver(const Context &File) : File(File) {
    for (const ReachedFile *Reached : File.reach().files())
      for (const Token &T : Reached->Source->tokens())
        if (T.is("namespace") && !Reached->isForNvidia(T))
          noteNamespace(T);
  }

  std::vector<ScopedName> run() {
    std::vector<ScopedName> Names;
    for (const Token &T : File.source().tokens()) {
      if (!T.isIdentifier() || (Used.empty() && !T.next().is("::")) || qualifierOf(T) ||
          T.previous().isAny({".", "->"}))
        continue;
      if (isLibrary(T) && T.next().is("::"))
        Names.push_back(follow(T, T.Text.str(), true));
      else if (Aliases.contains(T.Text) && T.next().is("::"))
        Names.push_back(follow(T, Aliases[T.Text], false));
      else if (std::string Full = behindUsing(T); !Full.empty())
        Names.push_back(follow(T, std::move(Full), false));
    }
    return Names;
  }

private:
  bool isLibrary(const Token &T) const { return isRoot(T) && !(T.Row && File.isDisowned(*T.Row)); }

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

  std::string behindUsing(const Token &T) {
    if (!T.next().isAny({"(", "<", "::", ",", ">", "{"}))
      return "";
    for (const std::string &Namespace : Used) {
      std::string Full = fmt::format("{}::{}", Namespace, T.Text);
      if (File.tables().name(Full) && !isDeclared(T.Text))
        return Full;
    }
    return "";
  }

  bool isDeclared(StringRef Name) {
    if (Declared.empty())
      for (const ReachedFile *Reached : File.reach().files())
        for (const Token &T : Reached->Source->tokens())
          if (T.isIdentifier() && seemsDeclared(T))
            Declared.insert(T.Text);
    return Declared.contains(Name);
  }

  static bool seemsDeclared(const Token &T) {
    const Token &Before = T.previous();
    if (isTagKeyword(Before) || Before.isAny({"define", "namespace"}))
      return true;
    return T.next().isAny({"(", ";", "=", ",", ")", "["}) &&
           (Before.isIdentifier() ? !Before.isAny({"return", "else", "case", "do"})
                                  : Before.isAny({"*", "&", ">"}) && !T.next().is("("));
  }

  const Context &File;
  llvm::StringMap<std::string> Aliases;
  std::vector<std::string> Used;
  llvm::StringSet<> Declared;
};

} // namespace

const Token &ScopedName::part(StringRef Full) const {
  const auto Found = std::ranges::find(Parts, Full, &Part::Full);
  return Found == Parts.end() ? Token::none() : *Found->At;
}

std::vector<ScopedName> findScopedNames(const Context &File) { return Resolver(File).run(); }

} // namespace hipshift

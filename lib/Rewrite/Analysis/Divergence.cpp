#include "Analysis/Divergence.h"

#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

/// The keyword that governs the statement or block at \p First. For an `else` it is the `if`.
const Token &governorOf(const Token &First) {
  const Token &Before = First.previous();
  if (Before.is(")"))
    return Before.match().previous();
  if (!Before.is("else"))
    return Token::none();
  const Token &End = Before.previous();
  if (End.is("}"))
    return governorOf(End.match());
  const Token &Start =
      startOfStatement(End.previous().isAny({")", "]"}) ? End.previous().match() : End.previous());
  return Start.is("else") ? Start.next() : Start;
}

} // namespace

Divergence::Divergence(const Context &Ctx, const Function &In) : Ctx(Ctx), In(In) {
  for (const Token &T : In.tokens()) {
    if (!T.isIdentifier() || !T.next().isAny({"=", "+=", "-="}) ||
        T.previous().isAny({".", "->", "*"}))
      continue;
    const Token *End = &T.next();
    while (*End && !End->isAny({";", ",", ")", "}"}))
      End = &End->skip();
    if (*End && llvm::any_of(upTo(&T.next(), End), [&](const Token &Used) { return varies(Used); }))
      Varying[T.Text].insert(Ctx.meaningOf(T).Declaration);
  }
}

bool Divergence::varies(const Token &T) const {
  if (T.isAny({"threadIdx", "thread_rank", "thread_index", "meta_group_rank"}))
    return true;
  const auto Named = T.isIdentifier() && !isMemberAccess(T) ? Varying.find(T.Text) : Varying.end();
  if (Named == Varying.end())
    return false;
  const Token *Declaration = Ctx.meaningOf(T).Declaration;
  return !Declaration || Named->second.contains(Declaration) || Named->second.contains(nullptr);
}

void Divergence::addTriggers(std::vector<Place> &Triggers) const {
  // Only a name that the function declares can hide another.
  llvm::StringMap<std::vector<Span>> Scopes;
  const auto IsVariable = [&](const Token &T) {
    return T.isIdentifier() && !isMemberAccess(T) && Varying.contains(T.Text);
  };
  const ArrayRef<Token> Whole(In.First, In.tokens().end());
  for (const Token &T : Whole)
    if (const auto Found = IsVariable(T) ? declarationAt(Ctx.source(), T) : std::nullopt)
      Scopes[T.Text].push_back(Found->Visible);
  llvm::StringSet<> InDoubt;
  for (const Token &T : Whole)
    if (const auto Own = IsVariable(T) ? Scopes.find(T.Text) : Scopes.end();
        Own != Scopes.end() && (Own->second.size() > 1 || !Own->second.front().contains(T.Offset)))
      InDoubt.insert(T.Text);
  for (const Token &T : Whole)
    if (IsVariable(T) && InDoubt.contains(T.Text))
      Triggers.push_back(Ctx.place(T));
}

bool Divergence::chooses(const Token &Keyword) const {
  const Token &Open = Keyword.next();
  if (!Keyword.isAny({"if", "switch"}) || !Open.is("(") || !Open.match())
    return false;
  return llvm::any_of(upTo(&Open, &Open.match()), [&](const Token &T) { return varies(T); });
}

const Token &Divergence::conditionOver(const Token &T) const {
  for (const Token *At = &T; *At && At != In.Body; At = &At->parent()) {
    const Token *Keyword = &governorOf(*At);
    // An `else if` depends on the tests before it too.
    while (*Keyword && !chooses(*Keyword))
      Keyword = &governorOf(*Keyword);
    if (*Keyword)
      return *Keyword;
  }
  return Token::none();
}

} // namespace hipshift

#include "Divergence.h"

#include "Declarations.h"
#include "Ranges.h"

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

Divergence::Divergence(const Function &In) : Body(*In.Body) {
  for (const Token &T : In.tokens()) {
    if (!T.isIdentifier() || !T.next().isAny({"=", "+=", "-="}) ||
        T.previous().isAny({".", "->", "*"}))
      continue;
    const Token *End = &T.next();
    while (*End && !End->isAny({";", ",", ")", "}"}))
      End = &End->skip();
    if (*End && llvm::any_of(upTo(&T.next(), End), [&](const Token &Used) { return varies(Used); }))
      Varying.insert(T.Text);
  }
}

bool Divergence::varies(const Token &T) const {
  return T.isAny({"threadIdx", "thread_rank", "thread_index", "meta_group_rank"}) ||
         (T.isIdentifier() && !T.previous().isAny({".", "->"}) && Varying.contains(T.Text));
}

bool Divergence::chooses(const Token &Keyword) const {
  const Token &Open = Keyword.next();
  if (!Keyword.isAny({"if", "switch"}) || !Open.is("(") || !Open.match())
    return false;
  return llvm::any_of(upTo(&Open, &Open.match()), [&](const Token &T) { return varies(T); });
}

const Token &Divergence::conditionOver(const Token &T) const {
  for (const Token *At = &T; *At && At != &Body; At = &At->parent()) {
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

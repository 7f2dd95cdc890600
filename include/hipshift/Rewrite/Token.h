// A token of any #if branch, linked to its neighbours and its brackets.

#ifndef HIPSHIFT_REWRITE_TOKEN_H
#define HIPSHIFT_REWRITE_TOKEN_H

#include "hipshift/Mappings/Mappings.h"

#include <atomic>
#include <cstdint>
#include <initializer_list>

namespace hipshift {

enum class TokenKind : uint8_t { None, Identifier, Number, Literal, HeaderName, Punctuator };

/// Links never fail: past the end they give a token that converts to false and links to itself,
/// so `T.next().next().is("(")` needs no checks. Code links to code, around directives and along
/// one branch of each #if. A directive's tokens link only to each other.
struct Token {
  static constexpr uint32_t NoDirective = UINT32_MAX;

  StringRef Text; ///< without line splices
  /// The table's row for this spelling. Context::cudaRow says whether it means CUDA's name here.
  const Mapping *Row = nullptr;
  uint32_t Offset = 0;
  uint32_t End = 0;
  uint32_t Branch = 0;
  uint32_t Directive = NoDirective;
  /// Distances within the file's array of tokens; 0 is no link.
  int32_t ToPrevious = 0, ToNext = 0, ToParent = 0, ToMatch = 0;
  /// The distance to the start of its statement, once startOfStatement() has found that.
  mutable int32_t ToStatement = 0;
  uint32_t Word : 29 = 0; ///< an identifier's place among the file's words
  TokenKind Kind : 3 = TokenKind::None;

  static const Token &none();

  explicit operator bool() const { return Kind != TokenKind::None; }
  bool is(StringRef Spelling) const { return Text == Spelling; }
  bool isAny(std::initializer_list<StringRef> Spellings) const {
    for (const StringRef Spelling : Spellings)
      if (Text == Spelling)
        return true;
    return false;
  }
  bool isIdentifier() const { return Kind == TokenKind::Identifier; }
  bool inDirective() const { return Directive != NoDirective; }
  bool opens() const { return Kind == TokenKind::Punctuator && isAny({"(", "[", "{"}); }

  const Token &previous() const { return follow(ToPrevious); }
  const Token &next() const { return follow(ToNext); }
  /// The innermost opening bracket around this token.
  const Token &parent() const { return follow(ToParent); }
  /// The other bracket of the pair.
  const Token &match() const { return follow(ToMatch); }
  /// The next token that is not inside the brackets that this one opens.
  const Token &skip() const { return opens() ? match().next() : next(); }

  /// Threads that share the token all work out the same value, so any order of theirs will do.
  const Token &cachedStatement() const {
    return follow(std::atomic_ref(ToStatement).load(std::memory_order_relaxed));
  }
  void cacheStatement(const Token &First) const {
    std::atomic_ref(ToStatement).store(&First - this, std::memory_order_relaxed);
  }

private:
  const Token &follow(int32_t Distance) const { return Distance ? this[Distance] : none(); }
};

inline const Token &Token::none() {
  static constinit const Token None;
  return None;
}

} // namespace hipshift

#endif

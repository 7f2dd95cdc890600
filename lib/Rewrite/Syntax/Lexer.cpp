#include "Syntax/Lexer.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace hipshift {
namespace {

TokenKind kindOf(const clang::Token &Raw) {
  if (Raw.is(clang::tok::comment))
    return TokenKind::None;
  if (Raw.is(clang::tok::raw_identifier))
    return TokenKind::Identifier;
  if (Raw.is(clang::tok::numeric_constant))
    return TokenKind::Number;
  return Raw.isLiteral() ? TokenKind::Literal : TokenKind::Punctuator;
}

} // namespace

void lexRaw(StringRef Text, llvm::function_ref<void(const RawToken &)> Take) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = Language.CPlusPlus17 = true;
  Language.LineComment = Language.RawStringLiterals = Language.DollarIdents = true;
  Language.CUDA = true; // for <<< and >>>

  clang::Lexer Lexer(clang::SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  Lexer.SetCommentRetentionState(true);
  // A directive may follow a comment, and Clang marks only the comment as first on its line.
  bool StartsLine = false;
  for (clang::Token Raw; Lexer.LexFromRawLexer(Raw), Raw.isNot(clang::tok::eof);) {
    const auto End = static_cast<size_t>(Lexer.getBufferLocation() - Text.begin());
    const TokenKind Kind = kindOf(Raw);
    StartsLine |= Raw.isAtStartOfLine();
    Take({{End - Raw.getLength(), End}, Kind, StartsLine, Raw.needsCleaning()});
    StartsLine &= Kind == TokenKind::None;
  }
}

} // namespace hipshift

// Clang's raw lexer, which sees the text of every #if branch and expands nothing.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_LEXER_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_LEXER_H

#include "hipshift/Rewrite/SourceFile.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

struct RawToken {
  Span Bytes;
  TokenKind Kind; ///< None for a comment
  bool StartsLine;
  bool HasSplice;
};

/// \p Text must be followed by a zero byte, as a std::string's is.
void lexRaw(StringRef Text, llvm::function_ref<void(const RawToken &)> Take);

} // namespace hipshift

#endif

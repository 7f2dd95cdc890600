// The text that some string literals hold, and the way from an edit of it to edits of the file.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_STRINGTEXT_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_STRINGTEXT_H

#include "hipshift/Core/Edit.h"
#include "hipshift/Rewrite/SourceFile.h"

#include <optional>

namespace hipshift {

class StringText {
public:
  explicit StringText(const SourceFile &File) : File(File) {}

  /// \p Literal is one of the file's.
  void append(const Token &Literal);
  /// Likewise for one of \p Other, which cannot be edited.
  void appendFixed(const SourceFile &Other, const Token &Literal);
  void appendFixed(StringRef More);

  StringRef text() const { return Text; }
  /// Where the file spells the character at \p Index, if it does.
  std::optional<size_t> offsetOf(size_t Index) const;
  /// The edits of the file that make \p Change to the text, at most one for each literal. Nothing
  /// if it touches what is fixed.
  std::optional<std::vector<Edit>> editsFor(const Edit &Change) const;

private:
  struct Origin {
    const Token *Literal = nullptr;
    Span Bytes;
  };

  void decode(const SourceFile &From, const Token &Literal);
  std::string spelt(StringRef Plain, const Origin &At) const;

  const SourceFile &File;
  std::string Text;
  std::vector<Origin> Origins; ///< one for each character
};

} // namespace hipshift

#endif

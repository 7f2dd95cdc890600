// The text that Clang is given for a file, and the way back from it to the file's tokens.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_PARSERTEXT_H
#define HIPSHIFT_LIB_REWRITE_SEMA_PARSERTEXT_H

#include "Sema/Configuration.h"
#include "Sema/UnitSlice.h"

namespace hipshift {

class ParserText {
public:
  ParserText() = default;
  /// The file's part of \p Needed. Of a chosen ladder it has only that branch. An include that
  /// finds a file of the slice names that file's virtual path, and any other is gone.
  ParserText(const ReachedFile &File, const Reach &Files, const UnitSlice &Needed,
             const Configuration &Choice);

  StringRef text() const { return Text; }
  /// The file's token that starts at \p Offset of the text, or none.
  const Token &tokenAt(size_t Offset) const;
  /// The token that ends at \p Offset, or holds it.
  const Token &tokenBefore(size_t Offset) const;

private:
  /// Tokens that stand in the text as they do in the file.
  struct Piece {
    size_t Offset;
    ArrayRef<Token> Tokens;
  };

  void append(ArrayRef<Token> Tokens, size_t End);
  void appendDirective(const Directive &Line, const Reach &Files, const UnitSlice &Needed,
                       bool IsInOmission);
  /// A header that only leads to needed ones gives way to its own includes.
  void appendInclude(const ReachedFile &Header, const Reach &Files, const UnitSlice &Needed);
  const Piece *pieceAt(size_t Offset) const;

  const ReachedFile *File = nullptr;
  std::string Text;
  std::vector<Piece> Pieces;
  llvm::DenseSet<const ReachedFile *> Spliced;
};

/// Where the parser finds the file with that index in the unit.
std::string virtualPath(uint32_t FileIndex);
/// Unit::Unresolved for a file that is not the unit's.
int32_t indexOfVirtualPath(StringRef Path);

} // namespace hipshift

#endif

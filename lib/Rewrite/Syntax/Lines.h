// Where whole lines can go in, or come out, without splitting a comment.

#ifndef HIPSHIFT_LIB_REWRITE_SYNTAX_LINES_H
#define HIPSHIFT_LIB_REWRITE_SYNTAX_LINES_H

#include "hipshift/Core/Edit.h"
#include "hipshift/Rewrite/SourceFile.h"

namespace hipshift {

/// The start of the line if only blanks precede \p Offset on it, else \p Offset.
size_t startOfLineIfFirst(const SourceFile &File, size_t Offset);

/// The start of the next line if only blanks and comments follow \p Offset, else \p Offset.
size_t nextLineIfLast(const SourceFile &File, size_t Offset);

/// Inserts \p Lines, and breaks the line first if \p Offset is not the start of one.
Edit linesAt(const SourceFile &File, size_t Offset, StringRef Lines);

/// \p Bytes with their whole lines if nothing else is on them, else with the blanks after them.
Span removalSpan(const SourceFile &File, Span Bytes);

/// The comment that ends on the line above \p Offset, or before it on its own line.
const Span *commentAbove(const SourceFile &File, size_t Offset);

/// Where lines can go before the one at \p Offset without parting it from its `hipshift: allow`.
size_t aboveSuppressions(const SourceFile &File, size_t Offset);

} // namespace hipshift

#endif

// Source text as bytes: lines, line ends and the encodings that can be edited.

#ifndef HIPSHIFT_CORE_TEXT_H
#define HIPSHIFT_CORE_TEXT_H

#include "hipshift/Core/Support.h"

#include <string>

namespace hipshift {

/// Fails for UTF-16, UTF-32 and binary data. Any encoding that extends ASCII passes.
Error checkEditable(StringRef Text);

/// Where the text starts, after any byte order mark.
size_t textStart(StringRef Text);

/// The start of the line that holds \p Offset.
size_t lineStart(StringRef Text, size_t Offset);

/// The end of that line, before its line ending.
size_t lineEnd(StringRef Text, size_t Offset);

/// The start of the next line, or the end of the text.
size_t nextLine(StringRef Text, size_t Offset);

/// The line ending that the text uses first.
StringRef lineEnding(StringRef Text);

/// \p Lines with each "\n" replaced by \p Ending.
std::string withLineEnding(StringRef Lines, StringRef Ending);

/// A path as Windows takes it, with one forward slash for each run of backslashes.
std::string withSlashes(StringRef Path);

/// The bytes in the UTF-8 character at the start of \p Text, or 0 if it is not one.
size_t characterLength(StringRef Text);

/// Each byte that is not UTF-8 counts as a character, which is right for Latin-1.
size_t countCharacters(StringRef Text);

/// The candidate that \p Word is most likely a misspelling of, or nothing.
StringRef closestSpelling(StringRef Word, ArrayRef<StringRef> Candidates);

/// "; did you mean 'x'?", or nothing.
std::string suggestion(StringRef Word, ArrayRef<StringRef> Candidates);

} // namespace hipshift

#endif

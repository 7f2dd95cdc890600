#include "Syntax/Lines.h"

#include "hipshift/Core/Text.h"

#include <algorithm>

namespace hipshift {
namespace {

size_t skipBlanks(StringRef Text, size_t Offset) {
  return std::min(Text.size(), Text.find_first_not_of(" \t", Offset));
}

bool endsLine(StringRef Text, size_t Offset) {
  return Offset == Text.size() || Text[Offset] == '\n' || Text[Offset] == '\r';
}

bool startsLine(StringRef Text, size_t Offset) {
  return Offset == textStart(Text) || endsLine(Text, Offset - 1);
}

} // namespace

size_t startOfLineIfFirst(const SourceFile &File, size_t Offset) {
  const size_t Blanks = File.text().take_front(Offset).rtrim(" \t").size();
  return startsLine(File.text(), Blanks) ? Blanks : Offset;
}

size_t nextLineIfLast(const SourceFile &File, size_t Offset) {
  size_t At = skipBlanks(File.text(), Offset);
  while (const Span *Comment = File.commentAt(At))
    At = skipBlanks(File.text(), Comment->End);
  return endsLine(File.text(), At) ? nextLine(File.text(), At) : Offset;
}

Edit linesAt(const SourceFile &File, size_t Offset, StringRef Lines) {
  const StringRef Ending = lineEnding(File.text());
  const StringRef Break = startsLine(File.text(), Offset) ? "" : Ending;
  return {Offset, 0, Break.str() + withLineEnding(Lines, Ending)};
}

Span removalSpan(const SourceFile &File, Span Bytes) {
  const StringRef Text = File.text();
  const size_t Begin = startOfLineIfFirst(File, Bytes.Begin);
  const size_t End = skipBlanks(Text, Bytes.End);
  if (startsLine(Text, Begin) && endsLine(Text, End))
    return {Begin, nextLine(Text, End)};
  return {Bytes.Begin, End};
}

const Span *commentAbove(const SourceFile &File, size_t Offset) {
  StringRef Before = File.text().take_front(Offset).rtrim(" \t");
  if (!Before.consume_back("\r\n") && !Before.consume_back("\n"))
    Before.consume_back("\r");
  Before = Before.rtrim(" \t");
  return Before.empty() ? nullptr : File.commentAt(Before.size() - 1);
}

size_t aboveSuppressions(const SourceFile &File, size_t Offset) {
  size_t Top = Offset;
  while (const Span *Comment = commentAbove(File, Offset)) {
    Offset = startOfLineIfFirst(File, Comment->Begin);
    if (!startsLine(File.text(), Offset))
      break;
    if (File.text()
            .slice(Comment->Begin, Comment->End)
            .split("hipshift:")
            .second.ltrim()
            .starts_with("allow"))
      Top = Offset;
  }
  return Top;
}

} // namespace hipshift

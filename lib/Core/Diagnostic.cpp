#include "hipshift/Core/Diagnostic.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace hipshift {
namespace {

constexpr size_t Context = 120;

} // namespace

Locator::Locator(StringRef Path, StringRef Text, ArrayRef<StringRef> Comments)
    : Path(Path), Text(Text), Uncommented(Text), Starts{textStart(Text)} {
  while (lineEnd(Text, Starts.back()) < Text.size())
    Starts.push_back(nextLine(Text, Starts.back()));
  for (const StringRef Comment : Comments)
    std::fill_n(Uncommented.begin() + (Comment.data() - Text.data()), Comment.size(), ' ');
}

StringRef Locator::line(size_t Line) const {
  return Text.slice(startOf(Line), Line < Starts.size() ? Starts[Line] : Text.size()).rtrim("\r\n");
}

StringRef Locator::code(size_t Line) const {
  return StringRef(Uncommented).substr(startOf(Line), line(Line).size()).trim(" \t\\");
}

Position Locator::position(size_t Offset) {
  Offset = std::clamp(Offset, Starts.front(), Text.size());
  const size_t Line = std::ranges::upper_bound(Starts, Offset) - Starts.begin();
  if (Line != Last.Line) {
    Last = {Line, 1};
    LastOffset = startOf(Line);
  }
  if (Offset >= LastOffset)
    Last.Column += countCharacters(Text.slice(LastOffset, Offset));
  else
    Last.Column -= countCharacters(Text.slice(Offset, LastOffset));
  LastOffset = Offset;
  return Last;
}

Diagnostic Locator::locate(Finding Found) {
  const Position At = position(Found.Offset);
  const size_t Offset = LastOffset;
  const StringRef Rest = line(At.Line).substr(Offset - startOf(At.Line));
  Diagnostic D{std::move(Found), Path, At.Line, At.Column};
  D.End = position(Offset + D.What.Length);
  D.Before = Text.slice(startOf(At.Line), Offset).take_back(Context);
  D.Marked = Rest.take_front(std::min(D.What.Length, Context));
  D.After = Rest.drop_front(D.Marked.size()).take_front(Context);
  for (size_t Line = std::max<size_t>(At.Line, 3) - 2; Line <= std::min(At.Line + 2, lineCount());
       ++Line)
    if (Line != At.Line && startOf(Line) < Text.size())
      (Line < At.Line ? D.Above : D.Below).emplace_back(line(Line).take_front(2 * Context));

  const StringRef Code = code(At.Line);
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Code.size() > 4 * Context ? Rest.take_front(Context) : Code, Words);
  D.Code = llvm::join(Words, " ");
  return D;
}

std::vector<Diagnostic> locate(std::vector<Finding> Findings, StringRef Path, StringRef Text) {
  std::ranges::stable_sort(Findings, {}, &Finding::Offset);
  Locator Places(Path, Text);
  std::vector<Diagnostic> Located;
  Located.reserve(Findings.size());
  for (Finding &F : Findings)
    Located.push_back(Places.locate(std::move(F)));
  return Located;
}

void sortByPlace(std::vector<Diagnostic> &Diagnostics) {
  std::ranges::stable_sort(Diagnostics, {},
                           [](const Diagnostic &D) { return std::pair(D.Line, D.Column); });
}

} // namespace hipshift

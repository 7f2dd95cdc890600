#include "hipshift/Report/NotPorted.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

Finding finding(size_t Offset, size_t Length, StringRef Change) {
  return {"not-ported", Severity::Error, Offset, Length, fmt::format("a port would {}", Change)};
}

std::string brief(StringRef Text) {
  Text = Text.trim();
  size_t Length = 0;
  for (const size_t End = lineEnd(Text, 0); Length < std::min<size_t>(End, 60);)
    Length += std::max<size_t>(1, characterLength(Text.substr(Length)));
  return fmt::format("'{}{}'", Text.take_front(Length), Length < Text.size() ? "..." : "");
}

std::string describe(StringRef Text, ArrayRef<Edit> Edits) {
  std::vector<std::string> Parts;
  for (const Edit &E : Edits.take_front(3)) {
    const StringRef Old = Text.substr(E.Offset, E.Length);
    Parts.push_back(Old.empty()      ? "add " + brief(E.Text)
                    : E.Text.empty() ? "remove " + brief(Old)
                                     : fmt::format("change {} to {}", brief(Old), brief(E.Text)));
  }
  if (Edits.size() > Parts.size())
    Parts.push_back("make " + counted(Edits.size() - Parts.size(), "more edit"));
  return llvm::join(Parts, ", ");
}

bool addsLines(StringRef Text, const Edit &E) {
  return !E.Length && lineStart(Text, E.Offset) == E.Offset &&
         (E.Text.ends_with('\n') || E.Text.ends_with('\r'));
}

std::vector<std::string> firstLines(StringRef Text) {
  std::vector<std::string> Lines;
  for (size_t At = 0; At < Text.size() && Lines.size() < 8; At = nextLine(Text, At))
    Lines.emplace_back(Text.slice(At, lineEnd(Text, At)).take_front(360));
  return Lines;
}

} // namespace

std::vector<Diagnostic> notPorted(Locator &Places, ArrayRef<Edit> Edits) {
  const StringRef Text = Places.text();
  const auto LastLine = [&](const Edit &E) {
    return Places.position(E.end() - (E.Length != 0)).Line;
  };
  std::vector<Diagnostic> Found;
  while (!Edits.empty()) {
    const Edit &First = Edits.front();
    const bool AddsLines = addsLines(Text, First);
    size_t Count = 1;
    while (!AddsLines && Count < Edits.size() &&
           Places.position(Edits[Count].Offset).Line == LastLine(Edits[Count - 1]))
      ++Count;
    std::vector<Edit> Group = Edits.take_front(Count);
    Edits = Edits.drop_front(Count);

    Diagnostic &D = Found.emplace_back(
        Places.locate(finding(First.Offset, First.Length, describe(Text, Group))));
    const size_t Begin = First.Offset - D.Before.size();
    const size_t End = AddsLines ? Begin
                                 : std::max(Group.back().end(),
                                            lineEnd(Text, Places.startOf(LastLine(Group.back()))));
    for (Edit &E : Group) {
      D.Fix.push_back({Places.position(E.Offset), Places.position(E.end()), E.Text});
      E.Offset -= Begin;
    }
    D.FixedLines = firstLines(applyEdits(Text.slice(Begin, End), Group));
    if (AddsLines)
      D.Code.clear(); // the line that happens to follow says nothing of it
  }
  return Found;
}

Diagnostic notPorted(StringRef Path, StringRef Change) {
  return {finding(0, 0, Change), Path.str()};
}

} // namespace hipshift

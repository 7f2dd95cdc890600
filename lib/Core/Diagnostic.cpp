#include "hipshift/Core/Diagnostic.h"

#include "hipshift/Core/Text.h"

#include <algorithm>

namespace hipshift {

std::vector<Diagnostic> locate(std::vector<Finding> Findings, StringRef Path, StringRef Text) {
  constexpr size_t Context = 120;
  std::ranges::stable_sort(Findings, {}, &Finding::Offset);

  // One pass over the text, so that many findings on a long line cost no more than the line.
  size_t Line = 1;
  size_t Start = textStart(Text);
  size_t Next = nextLine(Text, Start);
  size_t Counted = Start;
  size_t Column = 1;
  std::vector<Diagnostic> Located;
  for (Finding &F : Findings) {
    const size_t Offset = std::max(F.Offset, Start);
    while (Next <= Offset && Next < Text.size()) {
      ++Line;
      Counted = Start = Next;
      Column = 1;
      Next = nextLine(Text, Start);
    }
    Column += countCharacters(Text.slice(Counted, Offset));
    Counted = Offset;

    const StringRef Rest = Text.slice(Offset, Next).rtrim("\r\n");
    const StringRef Marked = Rest.take_front(std::min(F.Length, Context));
    Located.push_back({std::move(F), Path.str(), Line, Column,
                       Text.slice(Start, Offset).take_back(Context).str(), Marked.str(),
                       Rest.drop_front(Marked.size()).take_front(Context).str()});
  }
  return Located;
}

} // namespace hipshift

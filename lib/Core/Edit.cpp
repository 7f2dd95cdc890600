#include "hipshift/Core/Edit.h"

#include <algorithm>

namespace hipshift {

Error sortEdits(std::vector<Edit> &Edits) {
  std::ranges::stable_sort(Edits, {},
                           [](const Edit &E) { return std::pair(E.Offset, E.Length != 0); });
  for (size_t I = 1; I < Edits.size(); ++I)
    if (Edits[I].Offset < Edits[I - 1].end())
      return failure("two edits overlap at byte {}, which is a bug in hipshift", Edits[I].Offset);
  return Error::success();
}

std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits) {
  std::string Result;
  Result.reserve(Text.size());
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Offset);
    Result += E.Text;
    Copied = E.end();
  }
  Result += Text.substr(Copied);
  return Result;
}

} // namespace hipshift

#include "hipshift/Core/Text.h"

#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace hipshift {

Error checkEditable(StringRef Text) {
  // As far as git looks, so that both agree on what is text.
  const StringRef Start = Text.take_front(8000);
  const bool Marked = Start.starts_with("\xFF\xFE") || Start.starts_with("\xFE\xFF");
  if (!Marked && !Start.contains('\0'))
    return Error::success();
  const auto ZeroAt = [&](size_t A, size_t B) {
    return Start.size() >= 4 && !Start[A] && !Start[B] && Start[A ^ 1] && Start[B ^ 1];
  };
  if (Marked || ZeroAt(0, 2) || ZeroAt(1, 3))
    return failure("the file is UTF-16, which HIP compilers do not read; convert it with "
                   "'iconv -f UTF-16 -t UTF-8'");
  return failure("the file is binary, not source (byte {} is zero); leave it out with --exclude",
                 Start.find('\0'));
}

size_t textStart(StringRef Text) { return Text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

size_t lineStart(StringRef Text, size_t Offset) {
  while (Offset > 0 && Text[Offset - 1] != '\n' && Text[Offset - 1] != '\r')
    --Offset;
  return std::max(Offset, textStart(Text));
}

size_t lineEnd(StringRef Text, size_t Offset) {
  while (Offset < Text.size() && Text[Offset] != '\n' && Text[Offset] != '\r')
    ++Offset;
  return Offset;
}

size_t nextLine(StringRef Text, size_t Offset) {
  const size_t End = lineEnd(Text, Offset);
  return std::min(Text.size(), End + (Text.substr(End).starts_with("\r\n") ? 2 : 1));
}

StringRef lineEnding(StringRef Text) {
  const StringRef Ending = Text.slice(lineEnd(Text, 0), nextLine(Text, 0));
  return Ending.empty() ? "\n" : Ending;
}

std::string withLineEnding(StringRef Lines, StringRef Ending) {
  std::string Result;
  for (const char C : Lines) {
    if (C == '\n')
      Result += Ending;
    else
      Result += C;
  }
  return Result;
}

std::string withSlashes(StringRef Path) {
  std::string Result;
  for (const char C : Path)
    if (C != '\\' || !Result.ends_with('/'))
      Result += C == '\\' ? '/' : C;
  return Result;
}

size_t characterLength(StringRef Text) {
  return llvm::getUTF8SequenceSize(Text.bytes_begin(), Text.bytes_end());
}

size_t countCharacters(StringRef Text) {
  size_t Count = 0;
  for (; !Text.empty(); ++Count)
    Text = Text.drop_front(std::max<size_t>(1, characterLength(Text)));
  return Count;
}

StringRef closestSpelling(StringRef Word, ArrayRef<StringRef> Candidates) {
  StringRef Best;
  unsigned Limit = std::max<unsigned>(2, Word.size() / 4) + 1;
  for (const StringRef Candidate : Candidates) {
    if (const unsigned Distance = Word.edit_distance_insensitive(Candidate, true, Limit);
        Distance < Limit) {
      Best = Candidate;
      Limit = Distance;
      if (Distance == 0)
        break;
    }
  }
  return Best;
}

std::string suggestion(StringRef Word, ArrayRef<StringRef> Candidates) {
  const StringRef Best = closestSpelling(Word, Candidates);
  return Best.empty() ? "" : fmt::format("; did you mean '{}'?", Best);
}

} // namespace hipshift

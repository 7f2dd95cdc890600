#include "hipshift/Report/CompilerOutput.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// PATH:LINE or PATH:LINE:BYTE. The line is 0 if it is neither.
CompilerError::Place placeIn(StringRef Text) {
  CompilerError::Place At{Text};
  for (int Field = 0; Field < 2; ++Field) {
    const auto [Before, Last] = At.Path.rsplit(':');
    if (size_t Number = 0; !Last.getAsInteger(10, Number))
      At = {Before, Number, At.Line};
  }
  return At;
}

} // namespace

std::vector<CompilerError> compilerErrors(StringRef Output) {
  std::vector<CompilerError> Errors;
  std::vector<CompilerError::Place> Includes;
  ptrdiff_t NoteCount = 0;
  bool IsInError = false;
  llvm::SmallVector<StringRef> Lines;
  llvm::SplitString(Output, Lines, "\r\n");
  for (StringRef Line : Lines) {
    if (Line.consume_front("In file included from ")) {
      Includes.insert(Includes.begin(), placeIn(Line.rtrim(':')));
      continue;
    }
    // The back end's errors have no place before them.
    StringRef Label;
    size_t At = StringRef::npos;
    for (const StringRef Each : {"fatal error: ", "error: ", "warning: ", "note: "})
      if (const size_t Found = Line.starts_with(Each) ? 0 : Line.find((": " + Each).str());
          Found < At)
        std::tie(At, Label) = std::pair(Found, Each);
    if (Label.empty())
      continue;
    const CompilerError::Place Place = placeIn(Line.take_front(At));
    const StringRef Message = Line.drop_front(At + (At ? 2 : 0) + Label.size());
    if (Label != "note: ")
      IsInError = Label != "warning: " && !Message.starts_with("too many errors") &&
                  !Message.contains("command failed with exit code");
    if (IsInError && Label != "note: ") {
      Errors.push_back({Message, {Place}});
      llvm::append_range(Errors.back().Places, Includes);
      NoteCount = 0;
    } else if (IsInError &&
               (Message.contains("requested here") || Message.starts_with("called by"))) {
      Errors.back().Places.insert(Errors.back().Places.begin() + ++NoteCount, Place);
    }
    Includes.clear();
  }
  return Errors;
}

} // namespace hipshift

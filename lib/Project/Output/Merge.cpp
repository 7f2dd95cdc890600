#include "Output/Merge.h"

#include "Files.h"
#include "Output/Git.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr StringRef EditedLabel = "hand edits";
constexpr StringRef PortedLabel = "new port";

std::string convertLineEndings(StringRef Text, StringRef Ending) {
  return withLineEnding(llvm::join(llvm::to_vector(llvm::split(Text, "\r\n")), "\n"), Ending);
}

llvm::SmallVector<StringRef> sortedLines(StringRef Text) {
  llvm::SmallVector<StringRef> Lines;
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (!Line.trim().empty())
      Lines.push_back(Line.trim());
  llvm::sort(Lines);
  return Lines;
}

} // namespace

Expected<std::string> mergeTexts(StringRef Edited, StringRef Base, StringRef Ported) {
  // An editor, or a checkout, may have changed every line's ending. That is one change, which the
  // result keeps, and not one in each line.
  const bool EndingsDiffer = lineEnding(Edited) != lineEnding(Ported) ||
                             (!Base.empty() && lineEnding(Edited) != lineEnding(Base));
  const StringRef Ending =
      lineEnding(!Base.empty() && lineEnding(Edited) == lineEnding(Base) ? Ported : Edited);

  std::vector<std::unique_ptr<ScratchFile>> Files;
  for (const StringRef Text : {Edited, Base, Ported}) {
    if (Error Bad = ScratchFile::create().moveInto(Files.emplace_back()))
      return Bad;
    if (Error Bad = writePrivateFile(Files.back()->path(),
                                     EndingsDiffer ? convertLineEndings(Text, Ending) : Text.str()))
      return Bad;
  }
  std::optional<GitResult> Merged = runGit(
      {"-c", "merge.conflictStyle=merge", "merge-file", "--stdout", "-L", EditedLabel, "-L",
       "earlier port", "-L", PortedLabel, Files[0]->path(), Files[1]->path(), Files[2]->path()});
  if (!Merged)
    return failure("merging needs git on the PATH");
  // Up to 127, the status is the number of conflicts.
  if (Merged->Status > 127 ||
      (Merged->Status != 0 && findConflict(Merged->Output) == StringRef::npos))
    return failure("'git merge-file' failed with status {}", Merged->Status);
  return std::move(Merged->Output);
}

size_t findConflict(StringRef Text) {
  return std::min(Text.find(("<<<<<<< " + EditedLabel).str()),
                  Text.find((">>>>>>> " + PortedLabel).str()));
}

double similarity(StringRef One, StringRef Other) {
  const llvm::SmallVector<StringRef> First = sortedLines(One), Second = sortedLines(Other);
  std::vector<StringRef> Common;
  std::ranges::set_intersection(First, Second, std::back_inserter(Common));
  return static_cast<double>(Common.size()) /
         static_cast<double>(std::max({First.size(), Second.size(), size_t{1}}));
}

} // namespace hipshift

// The edits say where the changes are, so no search for common lines is needed.

#include "hipshift/Report/Diff.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

using Colour = llvm::raw_ostream::Colors;
using Lines = std::vector<StringRef>;

/// Each with its "\n". As for git, nothing else ends a line.
Lines splitLines(StringRef Text) {
  Lines Result;
  while (!Text.empty()) {
    Result.push_back(Text.take_front(std::min(Text.size() - 1, Text.find('\n')) + 1));
    Text = Text.drop_front(Result.back().size());
  }
  return Result;
}

/// Old lines [First, Last) become New.
struct Change {
  size_t First, Last;
  std::vector<std::string> New;
};

std::vector<Change> changedLines(StringRef Text, ArrayRef<StringRef> Old, ArrayRef<Edit> Edits) {
  // The line that holds a byte. The end of a text that ends in "\n" is on a line of its own.
  const auto LineOf = [&](size_t Offset) {
    return static_cast<size_t>(llvm::partition_point(Old,
                                                     [&](StringRef Line) {
                                                       return Line.end() <= Text.begin() + Offset &&
                                                              Line.ends_with("\n");
                                                     }) -
                               Old.begin());
  };
  const auto StartOf = [&](size_t Line) {
    return Line < Old.size() ? static_cast<size_t>(Old[Line].begin() - Text.begin()) : Text.size();
  };

  std::vector<Change> Changes;
  while (!Edits.empty()) {
    size_t First = LineOf(Edits.front().Offset);
    size_t Last = First + 1;
    std::vector<Edit> Group;
    for (; !Edits.empty() && LineOf(Edits.front().Offset) < Last; Edits = Edits.drop_front()) {
      Last = LineOf(Edits.front().end()) + 1;
      Group.push_back(Edits.front());
      Group.back().Offset -= StartOf(First);
    }
    Last = std::min(Last, Old.size());
    const std::string Edited = applyEdits(Text.slice(StartOf(First), StartOf(Last)), Group);
    const Lines All = splitLines(Edited);
    ArrayRef<StringRef> New = All;
    for (; First < Last && !New.empty() && New.back() == Old[Last - 1]; --Last)
      New = New.drop_back();
    for (; First < Last && !New.empty() && New.front() == Old[First]; ++First)
      New = New.drop_front();
    if (First == Last && New.empty())
      continue;
    if (Changes.empty() || Changes.back().Last != First)
      Changes.push_back({First, Last, {}});
    Changes.back().Last = Last;
    llvm::append_range(Changes.back().New, llvm::map_range(New, std::mem_fn(&StringRef::str)));
  }
  return Changes;
}

void printLine(char Mark, StringRef Line, llvm::raw_ostream &Out) {
  const bool IsEnded = Line.consume_back("\n");
  if (Mark == ' ') {
    Out << Mark << Line;
  } else {
    Out.changeColor(Mark == '+' ? Colour::GREEN : Colour::RED) << Mark << Line;
    Out.resetColor();
  }
  Out << (IsEnded ? "\n" : "\n\\ No newline at end of file\n");
}

void printHunks(ArrayRef<StringRef> Old, ArrayRef<Change> Changes, llvm::raw_ostream &Out) {
  constexpr size_t Context = 3;
  const auto Range = [](size_t First, size_t Count) {
    return fmt::format("{},{}", Count ? First + 1 : First, Count);
  };
  size_t Added = 0;
  size_t Removed = 0;
  while (!Changes.empty()) {
    size_t Count = 1;
    while (Count < Changes.size() && Changes[Count].First <= Changes[Count - 1].Last + 2 * Context)
      ++Count;
    const ArrayRef<Change> Hunk = Changes.take_front(Count);
    Changes = Changes.drop_front(Count);

    const size_t First = Hunk.front().First - std::min(Hunk.front().First, Context);
    const size_t Last = std::min(Old.size(), Hunk.back().Last + Context);
    const size_t NewFirst = First + Added - Removed;
    for (const Change &C : Hunk) {
      Added += C.New.size();
      Removed += C.Last - C.First;
    }
    Out.changeColor(Colour::CYAN) << fmt::format(
        "@@ -{} +{} @@", Range(First, Last - First),
        Range(NewFirst, Last + Added - Removed - NewFirst));
    Out.resetColor() << '\n';
    size_t At = First;
    for (const Change &C : Hunk) {
      for (; At < C.Last; ++At)
        printLine(At < C.First ? ' ' : '-', Old[At], Out);
      for (const std::string &Line : C.New)
        printLine('+', Line, Out);
    }
    for (; At < Last; ++At)
      printLine(' ', Old[At], Out);
  }
}

/// As git writes a name: in quotes with C's escapes if it has anything but plain characters.
std::string quoted(StringRef Prefix, StringRef Path) {
  std::string Text = Prefix.str();
  for (const char C : Path) {
    if (C == '"' || C == '\\')
      Text += {'\\', C};
    else
      Text +=
          llvm::isPrint(C) ? std::string(1, C) : fmt::format("\\{:03o}", static_cast<uint8_t>(C));
  }
  return Text.size() == Prefix.size() + Path.size() ? Text : '"' + Text + '"';
}

} // namespace

void printDiff(StringRef OldPath, StringRef NewPath, StringRef OldText, ArrayRef<Edit> Edits,
               llvm::raw_ostream &Out) {
  const Lines Old = splitLines(OldText);
  const std::vector<Change> Changes = changedLines(OldText, Old, Edits);
  if (Changes.empty() && OldPath == NewPath)
    return;

  const bool IsNew = OldPath.empty();
  Out.changeColor(Colour::SAVEDCOLOR, /*Bold=*/true) << fmt::format(
      "diff --git {} {}\n", quoted("a/", IsNew ? NewPath : OldPath), quoted("b/", NewPath));
  if (IsNew)
    Out << "new file mode 100644\n";
  else if (OldPath != NewPath)
    Out << fmt::format("rename from {}\nrename to {}\n", quoted("", OldPath), quoted("", NewPath));
  // A tab ends a name that has a space in it.
  const auto End = [](StringRef Path) { return Path.contains(' ') ? "\t" : ""; };
  if (!Changes.empty())
    Out << fmt::format("--- {}{}\n+++ {}{}\n", IsNew ? "/dev/null" : quoted("a/", OldPath),
                       End(OldPath), quoted("b/", NewPath), End(NewPath));
  Out.resetColor();
  printHunks(Old, Changes, Out);
}

} // namespace hipshift

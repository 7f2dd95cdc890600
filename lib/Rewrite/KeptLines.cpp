#include "hipshift/Rewrite/KeptLines.h"

#include "Syntax/Lines.h"

#include "hipshift/Core/Diagnostic.h"
#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace hipshift {
namespace {

size_t countLineEnds(StringRef Text) {
  return Text.count('\n') + Text.count('\r') - Text.count("\r\n");
}

bool endsLine(StringRef Text) { return Text.ends_with("\n") || Text.ends_with("\r"); }

llvm::SmallVector<StringRef> linesOf(StringRef Text) {
  llvm::SmallVector<StringRef> Lines;
  llvm::SplitString(Text, Lines, "\r\n");
  return Lines;
}

std::string stringLiteral(StringRef Text) {
  std::string Literal = "\"";
  for (const char C : Text) {
    if (C == '"' || C == '\\' || (C == '?' && Literal.back() == '?'))
      Literal += '\\';
    Literal += static_cast<uint8_t>(C) < ' ' ? fmt::format("\\{:03o}", int{C}) : std::string(1, C);
  }
  return Literal + '"';
}

class LineKeeper {
public:
  explicit LineKeeper(const SourceFile &File)
      : File(File), Text(File.text()), Ending(lineEnding(Text)), Places("", Text) {
    // Such a macro tells the headers after it what to declare.
    const auto Configures = [&](const Macro &M) {
      const StringRef Name = M.Name->Text;
      const Branch &Around = File.branches()[M.Name->Branch];
      const bool IsGuard = Around.IsOnceGuard && Around.Open == File.directives().data() &&
                           &M == File.macros().data() && !Name.ends_with("_SOURCE");
      return !IsGuard &&
             (Name.starts_with("_") || Name.starts_with("HIP_") || Name.starts_with("CUDA_API") ||
              Name.starts_with("THRUST_") || Name == "NDEBUG" || Name == "NOMINMAX");
    };
    if (const auto *First = llvm::find_if(File.macros(), Configures); First != File.macros().end())
      HoistingEnd = First->Name->Offset;
  }

  void add(Edit E) {
    // The lines of a string are its content.
    if (isInToken(E.Offset) && isInToken(E.end())) {
      if (countLineEnds(E.Text) != countLineEnds(Text.substr(E.Offset, E.Length)))
        renumberAfter(E);
      Result.push_back(std::move(E));
      return;
    }
    const auto Lines = linesOf(E.Text);
    const auto IsInclude = [](StringRef Line) { return Line.starts_with("#include "); };
    if (!E.Length && endsLine(E.Text) && llvm::all_of(Lines, IsInclude) &&
        E.Offset <= HoistingEnd && File.isUnconditional(branchAt(E.Offset))) {
      for (const StringRef Line : Lines)
        Prologue += Line.str() + "\n";
      return;
    }
    const size_t Old = countLineEnds(Text.substr(E.Offset, E.Length));
    const bool NeedsItsLines = llvm::any_of(
        Lines, [](StringRef Line) { return Line.ltrim().starts_with("#") || Line.contains("//"); });
    while (!NeedsItsLines && countLineEnds(E.Text) > Old)
      joinFirstLine(E.Text);
    if (countLineEnds(E.Text) > Old)
      renumberAfter(E);
    while (countLineEnds(E.Text) < Old)
      E.Text += (continuesDirective(E.end()) ? " \\" : "") + Ending.str();
    Result.push_back(std::move(E));
  }

  void stop(const Finding &Found) {
    const Directive *Open = File.branches()[branchAt(Found.Offset)].Open;
    size_t Offset = Open ? nextFreeLine(Open->Bytes.End) : textStart(Text);
    if (isReplaced(Offset))
      Offset = textStart(Text);
    Edit E = linesAt(File, Offset,
                     fmt::format("#line {}\n#error {}\n", Places.position(Found.Offset).Line,
                                 stringLiteral(fmt::format("{} [{}]", Found.Message, Found.Rule))));
    renumberAfter(E);
    Errors.push_back(std::move(E));
  }

  std::vector<Edit> finish(StringRef Name) {
    // Insertions at one place keep this order.
    std::vector<Edit> All = {linesAt(File, textStart(Text), Prologue + firstLineDirective(Name))};
    for (const size_t Offset : Renumbered)
      if (Offset < Text.size() && !isReplaced(Offset))
        All.push_back(linesAt(File, Offset, lineDirective(Offset)));
    llvm::append_range(All, Errors);
    llvm::append_range(All, Result);
    cantFail(sortEdits(All));
    return All;
  }

private:
  static void joinFirstLine(std::string &Lines) {
    const size_t Begin = StringRef(Lines).take_front(lineEnd(Lines, 0)).rtrim(" \\").size();
    Lines.replace(Begin, nextLine(Lines, 0) - Begin, " ");
  }

  std::string lineDirective(size_t Offset) {
    return fmt::format("#line {}\n", Places.position(Offset).Line);
  }

  const Directive *directiveBefore(size_t Offset) const {
    const Directive *After = llvm::partition_point(
        File.directives(), [&](const Directive &D) { return D.Bytes.Begin < Offset; });
    return After == File.directives().begin() ? nullptr : After - 1;
  }

  bool continuesDirective(size_t Offset) const {
    const Directive *Line = directiveBefore(Offset);
    return Line && Offset < Line->Bytes.End;
  }

  uint32_t branchAt(size_t Offset) const {
    const Directive *Line = directiveBefore(Offset);
    if (!Line)
      return 0;
    const Branch *Opened = llvm::partition_point(File.branches().drop_front(),
                                                 [&](const Branch &B) { return B.Open < Line; });
    return Opened != File.branches().end() && Opened->Open == Line && Offset >= Line->Bytes.End
               ? Opened - File.branches().begin()
               : Line->branch();
  }

  bool isReplaced(size_t Offset) const {
    const auto After = std::ranges::upper_bound(Result, Offset, {}, &Edit::end);
    return After != Result.end() && After->Offset < Offset;
  }

  /// A `#line` in a branch that is skipped has no effect, so each later branch gets one too.
  void renumberAfter(Edit &E) {
    if (endsLine(E.Text) && !continuesDirective(E.end()) && !isInToken(E.end()))
      E.Text += withLineEnding(lineDirective(E.end()), Ending);
    else
      Renumbered.insert(nextFreeLine(E.end()));
    for (uint32_t Outer = branchAt(E.Offset); Outer; Outer = File.branches()[Outer].Parent)
      for (uint32_t Arm = Outer; Arm; Arm = File.branches()[Arm].Next)
        if (const Directive *Close = File.branches()[Arm].Close)
          Renumbered.insert(nextFreeLine(Close->Bytes.End));
  }

  bool isInToken(size_t Offset) const {
    const Token *T =
        llvm::partition_point(File.tokens(), [&](const Token &Each) { return Each.End <= Offset; });
    return T != File.tokens().end() && T->Offset < Offset;
  }

  /// The start of the next line that is not inside a directive, a comment or a token.
  size_t nextFreeLine(size_t Offset) const {
    do
      Offset = nextLine(Text, Offset);
    while (Offset < Text.size() &&
           (continuesDirective(Offset) || File.commentAt(Offset - 1) || isInToken(Offset)));
    return Offset;
  }

  const SourceFile &File;
  StringRef Text, Ending;
  Locator Places;
  size_t HoistingEnd = SIZE_MAX;
  std::string Prologue;
  std::set<size_t> Renumbered;
  std::vector<Edit> Result, Errors;
};

} // namespace

std::string firstLineDirective(StringRef Name) {
  return fmt::format("#line 1 {}\n", stringLiteral(Name));
}

std::vector<Edit> keepLines(const SourceFile &File, StringRef Name, ArrayRef<Edit> Edits,
                            ArrayRef<Finding> Stops) {
  LineKeeper Keeper(File);
  for (const Edit &E : Edits)
    Keeper.add(E);
  for (const Finding &Found : Stops)
    Keeper.stop(Found);
  return Keeper.finish(Name);
}

} // namespace hipshift

#include "Results/PortStatistics.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// The edit that replaces or removes \p T, or null.
const Edit *editOf(const Token &T, ArrayRef<Edit> Edits) {
  const Edit *Found = std::ranges::upper_bound(Edits, size_t{T.Offset}, {}, &Edit::end);
  return Found != Edits.end() && Found->Offset <= T.Offset ? Found : nullptr;
}

/// What \p T became, or nothing if it only went with the code around it.
StringRef newName(const Token &T, const Mapping *Row, const Edit &Change) {
  const bool IsAlone = Change.end() == T.End && T.Offset - Change.Offset <= 2; // after any `::`
  if (T.Kind == TokenKind::HeaderName)
    return Row ? Row->Hip : "";
  if (IsAlone && !Change.Text.empty() && Change.Text.find_first_of(" \n(") == std::string::npos)
    return Change.Text;
  return Row && StringRef(Change.Text).contains(Row->Hip) ? Row->Hip : "";
}

bool looksLikeRuntimeName(StringRef Name) {
  return Name.consume_front("cuda") && Name.size() > 1 && llvm::isUpper(Name.front());
}

std::string portedLine(StringRef Text, size_t Offset, ArrayRef<Edit> Edits) {
  const size_t Start = lineStart(Text, Offset);
  const size_t End = lineEnd(Text, Offset);
  std::vector<Edit> Within;
  for (const Edit *E = std::ranges::lower_bound(Edits, Start, {}, &Edit::Offset);
       E != Edits.end() && E->end() <= End; ++E)
    if (!StringRef(E->Text).contains('\n'))
      Within.push_back({E->Offset - Start, E->Length, E->Text});
  return applyEdits(Text.slice(Start, End), Within);
}

/// Gives the lines of offsets that never go down.
class LineCounter {
public:
  explicit LineCounter(StringRef Text) : Text(Text) {}

  size_t at(size_t Offset) {
    Line += Text.slice(std::exchange(Counted, Offset), Offset).count('\n');
    return Line;
  }

private:
  StringRef Text;
  size_t Counted = 0, Line = 1;
};

void countEdits(StringRef Text, ArrayRef<Edit> Edits, PortStatistics &Counts) {
  LineCounter Lines(Text);
  size_t LastChanged = 0;
  for (const Edit &E : Edits) {
    Counts.Launches += StringRef(E.Text).starts_with("hipLaunchKernelGGL(");
    Counts.ReplacedBytes += E.Length;
    if (!E.Length)
      continue;
    const size_t First = std::max(Lines.at(E.Offset), LastChanged + 1);
    LastChanged = Lines.at(E.end() - 1);
    Counts.ChangedLines += LastChanged + 1 - First;
  }
}

} // namespace

PortStatistics computeStatistics(const SourceFile &Source, ArrayRef<Edit> Edits,
                                 ArrayRef<Diagnostic> Findings) {
  const StringRef Text = Source.text();
  PortStatistics Counts{.Lines = Text.count('\n'), .Bytes = Text.size()};
  countEdits(Text, Edits, Counts);
  llvm::DenseSet<size_t> Unsupported;
  for (const Diagnostic &D : Findings)
    if (StringRef(D.What.Rule).starts_with("unsupported-"))
      Unsupported.insert(D.What.Offset);

  LineCounter Lines(Text);
  for (const Token &T : Source.tokens()) {
    const bool IsHeader = T.Kind == TokenKind::HeaderName;
    if ((!IsHeader && !T.isIdentifier()) || Source.isSwitchedOff(T.Offset))
      continue;
    const StringRef Name = IsHeader ? T.Text.drop_front().drop_back() : T.Text;
    const Mapping *Row = IsHeader ? Source.tables().header(Name) : T.Row;
    const Edit *Change = editOf(T, Edits);
    const StringRef Hip = Change ? newName(T, Row, *Change) : "";
    // The names that are ported without a row are the warp functions and their kin.
    if (!Hip.empty() || Unsupported.contains(T.Offset))
      Counts.References.push_back({T.Offset, Name.str(), Hip.str(),
                                   IsHeader ? NameKind::Header
                                   : Row    ? Row->Kind
                                            : NameKind::Function,
                                   Row ? Row->Library.str() : ""});
    if (!Change && !IsHeader && looksLikeRuntimeName(Name) &&
        (!Row || Unsupported.contains(T.Offset))) {
      const size_t Line = Lines.at(T.Offset);
      if (Counts.Leftovers.empty() || Counts.Leftovers.back().Line != Line)
        Counts.Leftovers.push_back({Line, portedLine(Text, T.Offset, Edits)});
      Counts.Leftovers.back().Names.push_back(Name.str());
    }
  }
  return Counts;
}

} // namespace hipshift

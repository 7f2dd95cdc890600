#include "Sema/ParserText.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// Whether the directives among \p Run, which starts and ends in one branch, have any effect after
/// it.
bool changesMacros(const SourceFile &File, ArrayRef<Token> Run) {
  const ArrayRef<Directive> All = File.directives();
  const auto From = [&](const Token *T) {
    return llvm::partition_point(All,
                                 [&](const Directive &Line) { return Line.Tokens.begin() < T; });
  };
  return std::any_of(From(Run.begin()), From(Run.end()), [](const Directive &Line) {
    return Line.Name == "define" || Line.Name == "undef";
  });
}

} // namespace

ParserText::ParserText(const ReachedFile &File, const Reach &Files, const UnitSlice &Needed,
                       const Configuration &Choice)
    : File(&File) {
  const SourceFile &Source = *File.Source;
  const Configuration::Selection Selected = Choice.select(File);
  const std::vector<ArrayRef<Token>> Omissions = Needed.omissions(File);
  auto Omission = Omissions.begin();
  const Token *From = Source.tokens().begin();
  const ArrayRef<Token> *Examined = nullptr;
  bool HasMacros = false;
  const auto AppendCode = [&](const Token *End) {
    while (From < End) {
      while (Omission != Omissions.end() && Omission->end() <= From)
        ++Omission;
      const Token *Stop =
          Omission == Omissions.end() ? End : std::clamp(Omission->begin(), From, End);
      if (From < Stop && Selected.IsRead[From->Branch])
        append({From, Stop}, Stop[-1].End);
      From = Stop == End ? End : std::min(Omission->end(), End);
    }
  };
  for (const auto &[Index, Line] : llvm::enumerate(Source.directives())) {
    AppendCode(Line.Tokens.begin());
    From = Line.Tokens.end();
    while (Omission != Omissions.end() && Omission->end() < From)
      ++Omission;
    const bool IsInOmission =
        Omission != Omissions.end() && Omission->begin() < From && From <= Omission->end();
    if (IsInOmission && std::exchange(Examined, &*Omission) != &*Omission)
      HasMacros = changesMacros(Source, *Omission);
    if (Selected.IsRead[Line.branch()] && !Selected.IsResolved[Index] &&
        (!IsInOmission || HasMacros))
      appendDirective(Line, Files, Needed, IsInOmission);
  }
  AppendCode(Source.tokens().end());
}

void ParserText::appendDirective(const Directive &Line, const Reach &Files, const UnitSlice &Needed,
                                 bool IsInOmission) {
  const ArrayRef<Token> Operands = Line.operands();
  if (Line.Name.starts_with("include") || Line.Name == "import") {
    const ArrayRef<Include> All = File->Source->includes();
    const Include *I = std::ranges::lower_bound(All, &Line, {}, &Include::Line);
    const ReachedFile *Target =
        I != All.end() && I->Line == &Line ? Files.file(File->targetOf(*I)) : nullptr;
    if (Target && !IsInOmission)
      appendInclude(*Target, Files, Needed);
    return;
  }
  const bool IsMacro = Line.Name == "define" || Line.Name == "undef";
  const bool IsNeeded = IsMacro ? !Operands.empty() && Needed.hasWord(Operands.front().Text)
                        : Line.Name == "pragma"
                            ? !IsInOmission
                            : !llvm::is_contained({"error", "warning", "line"}, Line.Name);
  if (IsNeeded)
    append(Line.Tokens, Line.Bytes.End);
}

void ParserText::appendInclude(const ReachedFile &Header, const Reach &Files,
                               const UnitSlice &Needed) {
  if (Needed.contains(Header))
    Text += fmt::format("#include \"{}\"\n", virtualPath(Header.Index));
  else if (Needed.leadsToNeeded(Header) && Spliced.insert(&Header).second)
    for (const int32_t Target : Header.Targets)
      if (const ReachedFile *Inner = Files.file(Target))
        appendInclude(*Inner, Files, Needed);
}

void ParserText::append(ArrayRef<Token> Tokens, size_t End) {
  Pieces.push_back({Text.size(), Tokens});
  Text += File->Source->text().slice(Tokens.front().Offset, End);
  // The comment keeps a last backslash from joining the next line.
  Text += Text.ends_with('\\') ? "//\n" : "\n";
}

const ParserText::Piece *ParserText::pieceAt(size_t Offset) const {
  const auto After = std::ranges::upper_bound(Pieces, Offset, {}, &Piece::Offset);
  return After == Pieces.begin() ? nullptr : &After[-1];
}

const Token &ParserText::tokenAt(size_t Offset) const {
  const Piece *In = pieceAt(Offset);
  if (!In)
    return Token::none();
  const size_t Original = Offset - In->Offset + In->Tokens.front().Offset;
  const Token *Found = std::ranges::lower_bound(In->Tokens, Original, {}, &Token::Offset);
  return Found != In->Tokens.end() && Found->Offset == Original ? *Found : Token::none();
}

const Token &ParserText::tokenBefore(size_t Offset) const {
  const Piece *In = pieceAt(Offset);
  if (!In)
    return Token::none();
  const size_t Original = Offset - In->Offset + In->Tokens.front().Offset;
  return *std::ranges::lower_bound(In->Tokens.begin(), &In->Tokens.back(), Original, {},
                                   &Token::End);
}

std::string virtualPath(uint32_t FileIndex) { return fmt::format("/{}", FileIndex); }

int32_t indexOfVirtualPath(StringRef Path) {
  int32_t Index = 0;
  return Path.drop_front().getAsInteger(10, Index) ? Unit::Unresolved : Index;
}

} // namespace hipshift

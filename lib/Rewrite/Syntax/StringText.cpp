#include "Syntax/StringText.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// The `)name"` that ends a raw string; nothing for any other.
StringRef rawEnding(const Token &Literal) {
  return Literal.Text.split('"').first.ends_with("R")
             ? Literal.Text.slice(Literal.Text.rfind(')'), Literal.Text.rfind('"') + 1)
             : "";
}

/// Takes what follows a backslash. A line splice stands for nothing.
std::optional<char> takeEscape(StringRef &Rest) {
  constexpr StringRef Letters = "abefnrtv", Controls = "\a\b\033\f\n\r\t\v";
  if (Rest.empty() || Rest.consume_front("\n") || Rest.consume_front("\r\n"))
    return std::nullopt;
  const bool IsHex = Rest.consume_front("x");
  const StringRef Digits =
      IsHex ? Rest.take_while(llvm::isHexDigit)
            : Rest.take_front(3).take_while([](char C) { return C >= '0' && C < '8'; });
  if (unsigned Code = 0; IsHex || !Digits.empty()) {
    Rest = Rest.drop_front(Digits.size());
    return static_cast<char>(llvm::to_integer(Digits, Code, IsHex ? 16 : 8) ? Code : ' ');
  }
  const char Letter = Rest.front();
  Rest = Rest.drop_front();
  return Letters.contains(Letter) ? Controls[Letters.find(Letter)] : Letter;
}

/// Each line is a literal of its own, as a person would write it.
std::string escaped(StringRef Plain, StringRef LineBreak) {
  std::string Text;
  for (const char C : Plain) {
    if (C == '\n')
      Text += fmt::format("\\n\"{}\"", LineBreak);
    else if (C == '"' || C == '\\' || (C == '?' && Text.ends_with('?')))
      Text += {'\\', C};
    else if (C != '\r')
      Text += C;
  }
  return Text;
}

} // namespace

void StringText::decode(const SourceFile &From, const Token &Literal) {
  const StringRef Whole = From.text().slice(Literal.Offset, Literal.End);
  const bool IsRaw = !rawEnding(Literal).empty();
  StringRef Rest = IsRaw ? Whole.slice(Whole.find('(') + 1, Whole.rfind(')'))
                         : Whole.slice(Whole.find('"') + 1, Whole.rfind('"'));
  const auto Position = [&] { return static_cast<size_t>(Rest.data() - From.text().data()); };
  while (!Rest.empty()) {
    const size_t Begin = Position();
    std::optional<char> Next = Rest.front();
    Rest = Rest.drop_front();
    if (Next == '\\' && !IsRaw)
      Next = takeEscape(Rest);
    if (Next) {
      Text += *Next;
      Origins.push_back({&From == &File ? &Literal : nullptr, {Begin, Position()}});
    }
  }
}

void StringText::append(const Token &Literal) { decode(File, Literal); }

void StringText::appendFixed(const SourceFile &Other, const Token &Literal) {
  const size_t Before = Origins.size();
  decode(Other, Literal);
  for (Origin &Each : llvm::drop_begin(Origins, Before))
    Each.Literal = nullptr;
}

void StringText::appendFixed(StringRef More) {
  Text += More;
  Origins.resize(Text.size());
}

std::optional<size_t> StringText::offsetOf(size_t Index) const {
  return Index < Origins.size() && Origins[Index].Literal
             ? std::optional(Origins[Index].Bytes.Begin)
             : std::nullopt;
}

std::string StringText::spelt(StringRef Plain, const Origin &At) const {
  const StringRef Source = File.text(), Ending = rawEnding(*At.Literal);
  const StringRef Indent = Source.substr(lineStart(Source, At.Bytes.Begin)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
  const std::string LineBreak =
      fmt::format("{}{}{}", At.Literal->inDirective() ? " \\" : "", lineEnding(Source), Indent);
  if (Ending.empty())
    return escaped(Plain, LineBreak);
  const StringRef Opening = At.Literal->Text.take_front(At.Literal->Text.find('(') + 1);
  if (At.Literal->inDirective() && Plain.contains('\n'))
    return fmt::format("{} \"{}\" {}", Ending, escaped(Plain, LineBreak), Opening);
  // The string is closed and opened again in the middle of what would end it.
  const std::string Lines =
      llvm::join(llvm::map_to_vector(llvm::split(Plain, '\n'),
                                     [](StringRef Line) { return Line.rtrim('\r'); }),
                 lineEnding(Source));
  return llvm::join(llvm::to_vector(llvm::split(Lines, Ending)),
                    fmt::format("){} {}{}", Ending, Opening, Ending.drop_front()));
}

std::optional<std::vector<Edit>> StringText::editsFor(const Edit &Change) const {
  if (Change.Length == 0) {
    const bool IsBefore = offsetOf(Change.Offset).has_value();
    if (!IsBefore && (Change.Offset == 0 || !offsetOf(Change.Offset - 1)))
      return std::nullopt;
    const Origin &At = Origins[Change.Offset - !IsBefore];
    return std::vector<Edit>{{IsBefore ? At.Bytes.Begin : At.Bytes.End, 0, spelt(Change.Text, At)}};
  }
  std::vector<Edit> Edits;
  const Token *Last = nullptr;
  for (const Origin &At : ArrayRef(Origins).slice(Change.Offset, Change.Length)) {
    if (!At.Literal)
      return std::nullopt;
    if (std::exchange(Last, At.Literal) != At.Literal || At.Bytes.Begin < Edits.back().end())
      Edits.push_back({At.Bytes.Begin, 0, Edits.empty() ? spelt(Change.Text, At) : ""});
    Edits.back().Length = At.Bytes.End - Edits.back().Offset;
  }
  return Edits;
}

} // namespace hipshift

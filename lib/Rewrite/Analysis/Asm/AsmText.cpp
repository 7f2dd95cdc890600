#include "Analysis/Asm/AsmText.h"

#include "Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr StringRef PlaceholderEdge = "\x01";

bool isString(const Word &W) { return W.Text.size() > 1 && W.Text.back() == '"'; }

/// Takes the strings at the front.
std::string takeStrings(ArrayRef<Word> &Rest) {
  std::string Text;
  for (; !Rest.empty() && isString(Rest.front()); Rest = Rest.drop_front())
    Text += unescaped(Rest.front().Text);
  return Text;
}

/// Takes a word, or all that a parenthesis holds.
void takeItem(ArrayRef<Word> &Rest) {
  int Depth = 0;
  do {
    Depth +=
        static_cast<int>(Rest.front().Text == "(") - static_cast<int>(Rest.front().Text == ")");
    Rest = Rest.drop_front();
  } while (Depth > 0 && !Rest.empty());
}

bool startsWithAny(ArrayRef<Word> Rest, std::initializer_list<StringRef> Marks) {
  return !Rest.empty() && llvm::is_contained(Marks, Rest.front().Text);
}

void readConstraints(ArrayRef<Word> Rest, AsmText &Found) {
  for (size_t Colons = 0; !Rest.empty() && Rest.front().Text != ")" && Colons < 3; takeItem(Rest)) {
    if (startsWithAny(Rest, {":", "::", ","})) {
      Colons += llvm::count(Rest.front().Text, ':');
      continue;
    }
    Found.Constraints.push_back(takeStrings(Rest));
    if (!startsWithAny(Rest, {"("})) {
      Found.IsWhole = false;
      return;
    }
  }
}

void readKeyConstraints(ArrayRef<Word> Rest, AsmText &Found) {
  Rest = Rest.drop_front(startsWithAny(Rest, {","}));
  const std::string All = takeStrings(Rest);
  StringRef List = All;
  Found.IsVolatile = List.consume_front(VolatileMark);
  for (const StringRef Each : llvm::split(List, ' '))
    if (!Each.empty())
      Found.Constraints.push_back(Each.str());
  Found.IsWhole &= startsWithAny(Rest, {")"});
}

/// The blanks keep a number that is only a part of a word from being read as an operand.
void numberPlaceholders(AsmText &Found) {
  const std::string Marked = std::exchange(Found.Text, "");
  const auto Parts = llvm::to_vector(llvm::split(Marked, PlaceholderEdge));
  for (const auto &[Index, Part] : llvm::enumerate(Parts)) {
    Found.Text +=
        Index % 2 ? fmt::format(" %{} ", Found.Constraints.size() + Found.Numbers.size()) : Part;
    if (Index % 2)
      Found.Numbers.push_back(Part.str());
  }
}

/// Whether a condition of the #if around \p T names one of \p Names.
bool isUnderTestOf(const SourceFile &File, const Token &T, std::initializer_list<StringRef> Names) {
  const Directive *Test = File.branches()[File.branches()[T.Branch].First].Open;
  return Test && llvm::any_of(Test->operands(), [&](const Token &W) { return W.isAny(Names); });
}

/// All of ROCm's machines have 64-bit pointers.
bool isForWidePointers(const ReachedMacro &M) {
  return M.Definition->Body.size() == 1 && M.Definition->Body.front().is("\"l\"") &&
         isUnderTestOf(*M.File->Source, *M.Definition->Name,
                       {"__LP64__", "_LP64", "_WIN64", "__x86_64__", "__x86_64"});
}

bool isNumber(const ReachedMacro &M) {
  return !M.Definition->IsFunctionLike && !M.Definition->Body.empty() &&
         llvm::all_of(M.Definition->Body, [](const Token &T) {
           return T.Kind == TokenKind::Number || T.isAny({"(", ")", "+", "-", "*", "<<"});
         });
}

} // namespace

Expected<ptx::Translation> AsmText::translate(bool HasNativeWarps, ptx::Surroundings Around) const {
  Around.IsVolatile = IsVolatile;
  Around.Numbers = Numbers;
  return ptx::translate(Text, Constraints, HasNativeWarps, Around);
}

uint64_t AsmText::key() const {
  uint64_t Key = 0xcbf29ce484222325;
  for (const char C : Text + (IsVolatile ? VolatileMark.str() : "") + llvm::join(Constraints, ""))
    if (C > ' ' && C < 127)
      Key = (Key ^ static_cast<uint64_t>(C)) * 0x100000001b3;
  return Key;
}

AsmText readAsmText(ArrayRef<Word> From) {
  AsmText Found;
  Found.IsVolatile = From.size() > 1 && StringRef(From[1].Text).contains("volatile");
  ArrayRef<Word> Rest = From.drop_until([](const Word &W) { return W.Text == "("; });
  Rest = Rest.drop_front(!Rest.empty());
  for (Found.Text = takeStrings(Rest); !Rest.empty() && !startsWithAny(Rest, {":", "::", ",", ")"});
       Found.Text += takeStrings(Rest)) {
    Found.IsWhole = false;
    takeItem(Rest);
  }
  (From.front().Text == KeyFunction ? readKeyConstraints : readConstraints)(Rest, Found);
  numberPlaceholders(Found);
  return Found;
}

std::string unescaped(StringRef Literal) {
  Token Whole{.Text = Literal};
  Whole.Kind = TokenKind::Literal; // GCC 12 cannot name a bit-field among the initialisers
  const StringRef Text = stringIn(Whole);
  if (Literal.starts_with("R"))
    return Text.str();
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char Escaped = Text[I] == '\\' && I + 1 < Text.size() ? Text[++I] : '\0';
    Plain += Escaped == '\0'          ? Text[I]
             : Escaped == 'n'         ? '\n'
             : llvm::isAlnum(Escaped) ? ' '
                                      : Escaped;
  }
  return Plain;
}

std::string AsmExpander::placeholder(StringRef Name) {
  return fmt::format("{0}{1}{0}", PlaceholderEdge, Name);
}

bool AsmExpander::forEachExpansion(const WordList &In,
                                   llvm::function_ref<void(const WordList &)> Take) {
  constexpr size_t MostExpansions = 64;
  Choices.clear();
  for (size_t Count = 0; Count < MostExpansions; ++Count) {
    const std::optional<WordList> One = expand(In);
    if (!One)
      return false;
    Take(*One);
    while (!Choices.empty() && ++Choices.back().Taken == Choices.back().Count)
      Choices.pop_back();
    if (Choices.empty())
      return true;
  }
  return false;
}

/// In the file of the use, a definition that every build passes hides the earlier ones.
std::vector<ReachedMacro> AsmExpander::candidates(StringRef Name) {
  std::vector<ReachedMacro> Found;
  for (const ReachedMacro &M : llvm::reverse(Files.macros(Name))) {
    const Token &At = *M.Definition->Name;
    if (InView.empty())
      InView = Files.closure(*Use.File);
    const bool IsOrdered = M.File == Use.File && !Use.At->inDirective();
    if (M.File->state(At).TakenOnDevice == Truth::False || !llvm::is_contained(InView, M.File) ||
        (IsOrdered && At.Offset > Use.At->Offset))
      continue;
    if (isForWidePointers(M))
      return {M};
    Found.push_back(M);
    if (IsOrdered && M.File->Source->encloses(At.Branch, Use.At->Branch)) {
      llvm::erase_if(Found, [&](const ReachedMacro &Each) { return Each.File != Use.File; });
      break;
    }
  }
  return Found;
}

const Macro *AsmExpander::standingFor(std::string Text, const Token &Name) {
  MadeMacro &New = Made.emplace_back(std::move(Text));
  New.Body.Text = New.Text;
  New.Definition = {.Name = &Name, .Body = New.Body};
  return &New.Definition;
}

const Macro *AsmExpander::definitionOf(const Word &Name) {
  if (llvm::is_contained(AsmKeywords, Name.Text))
    return nullptr;
  // The constraint for a pointer, from the headers of cooperative groups and CUB.
  if (Name.Text == "_CG_ASM_PTR_CONSTRAINT" || Name.Text == "_CUB_ASM_PTR_")
    return standingFor("\"l\"", *Name.Pieces.front());
  const std::vector<ReachedMacro> All = candidates(Name.Text);
  if (All.empty())
    return nullptr;
  const Token &Defined = *All.front().Definition->Name;
  if (KeepsNumbers && llvm::all_of(All, isNumber))
    return standingFor(placeholder(Name.Text), Defined);
  auto Known = std::ranges::find(Choices, Defined.Text, &Choice::Name);
  if (Known == Choices.end())
    Known = Choices.insert(Known, {Defined.Text, 0, All.size()});
  const ReachedMacro &Chosen = All[Known->Taken];
  UsedDefault |= isUnderTestOf(*Chosen.File->Source, *Chosen.Definition->Name, {Defined.Text});
  return Chosen.Definition;
}

} // namespace hipshift

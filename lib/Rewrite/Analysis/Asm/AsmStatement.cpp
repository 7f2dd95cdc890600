#include "Analysis/Asm/AsmStatement.h"

#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

/// Returns false if a macro or an #if supplies a part of the list.
bool readOperands(const Reach &Files, AsmStatement &Found) {
  size_t Colons = 0;
  for (const Token *T = Found.TextEnd; *T && T != Found.Close && Colons < 3; T = &T->skip()) {
    if (T->isAny({":", "::", ","})) {
      Colons += T->Text.count(':');
      continue;
    }
    const Token *First = T;
    while (*T && !T->isAny({":", "::", ",", ")"}) && (!T->is("(") || T->skip().is("(")))
      T = &T->skip();
    const ArrayRef<ReachedMacro> Macros = Files.macros(T->previous().Text);
    if (!T->is("(") || T == First ||
        (!Macros.empty() && Macros.front().Definition->IsFunctionLike &&
         !T->previous().previous().is("#")))
      return false;
    Found.Operands.push_back({First, T});
  }
  return llvm::all_of(through(Found.TextEnd, Found.Close),
                      [&](const Token &T) { return T.Directive == Found.Keyword->Directive; });
}

/// The tokens of the text, for each choice among the branches of the #ifs inside it.
std::vector<TokenList> textsIn(const ReachedFile &File, ArrayRef<Token> Rest) {
  constexpr size_t MostTexts = 64;
  const SourceFile &Source = *File.Source;
  std::vector<TokenList> Texts(1);
  for (const Token *T = Rest.begin(); T < Rest.end(); ++T) {
    const Directive *Line = Source.directiveOf(*T);
    if (!Line || T != Line->Tokens.begin()) {
      for (TokenList &Each : Texts)
        Each.push_back(T);
      continue;
    }
    const auto *Arm =
        llvm::find_if(Source.branches(), [&](const Branch &B) { return B.Open == Line; });
    if (Arm == Source.branches().end() || !Line->Name.starts_with("if"))
      return {};
    std::vector<TokenList> Ends;
    for (bool IsLast = false; !IsLast; Arm = &Source.branches()[Arm->Next]) {
      if (!Arm->Close || Arm->Close->Tokens.end() > Rest.end())
        return {};
      const BranchState &State = File.States[Arm - Source.branches().data()];
      if (State.TakenOnDevice != Truth::False && State.For != Vendor::Nvidia) {
        const std::vector<TokenList> Inner = textsIn(File, bodyOf(*Arm));
        if (Inner.empty())
          return {};
        llvm::append_range(Ends, Inner);
      }
      IsLast = !Arm->Next;
      if (IsLast && Arm->Open->Name != "else" && State.TakenOnDevice != Truth::True)
        Ends.emplace_back();
      T = &Arm->Close->Tokens.back();
    }
    if (Texts.size() * Ends.size() > MostTexts)
      return {};
    for (const TokenList &Start : std::exchange(Texts, {}))
      for (const TokenList &End : Ends)
        llvm::append_range(Texts.emplace_back(Start), End);
  }
  return Texts;
}

/// The statement without its operands' expressions, and with a placeholder for each parameter.
WordList skeletonOf(const AsmStatement &S, const Macro *Around, TokenList Tokens) {
  for (const Token *T = S.TextEnd; *T && T != S.Close; T = &T->next()) {
    Tokens.push_back(T);
    if (llvm::any_of(S.Operands, [&](const AsmOperand &Each) { return Each.Open == T; }))
      Tokens.push_back(T = &T->match());
  }
  WordList All;
  for (const Token &T : through(S.Keyword, &S.Close->match()))
    All.push_back(wordOf(T));
  for (const Token &T : each(Tokens)) {
    Word Next = wordOf(T);
    if (Around && Around->hasParameter(T.Text))
      Next.Text = fmt::format("{0}{1}{0}", T.previous().is("#") ? "\"" : "",
                              AsmExpander::placeholder(T.Text));
    if (!T.is("#"))
      All.push_back(std::move(Next));
  }
  All.push_back(wordOf(*S.Close));
  return All;
}

} // namespace

std::optional<AsmStatement> readAsm(const Reach &Files, Place Keyword, bool KeepsNumbers) {
  const Token &First = *Keyword.At;
  const Token &Open = First.next().is("(") ? First.next() : First.next().next();
  if (!Open.is("(") || !Open.match() || First.next().isAny(AsmKeywords) || &Open.match() < &Open)
    return std::nullopt;
  AsmStatement Found{&First, &Open.match(), &Open.next()};
  while (*Found.TextEnd && !Found.TextEnd->isAny({":", "::", ")"}))
    Found.TextEnd = &Found.TextEnd->skip();
  if (!*Found.TextEnd)
    Found.TextEnd = Found.Close;
  Found.HasOperandsInView = readOperands(Files, Found);

  const ArrayRef<Token> Text = upTo(&Open + 1, Found.TextEnd);
  const auto IsNoString = [](const Token &T) { return T.Kind != TokenKind::Literal; };
  Found.IsComposed = !Found.HasOperandsInView || llvm::any_of(Text, IsNoString) ||
                     llvm::any_of(Found.Operands, [&](const AsmOperand &Each) {
                       return llvm::any_of(upTo(Each.First, Each.Open), IsNoString);
                     });

  AsmExpander Macros(Files, Keyword, KeepsNumbers);
  bool IsWhole = Found.HasOperandsInView;
  for (const TokenList &Tokens : textsIn(*Keyword.File, Text))
    IsWhole &= Macros.forEachExpansion(
        skeletonOf(Found, Keyword.File->Source->macroOf(First), Tokens),
        [&](const WordList &One) { Found.Forms.push_back(readAsmText(One)); });
  if (Found.Forms.empty())
    Found.Forms.push_back({.IsWhole = false});
  for (AsmText &Form : Found.Forms)
    Form.IsWhole &= IsWhole && Form.Constraints.size() == Found.Operands.size();
  Found.DependsOnBuild = Macros.usedDefault() || llvm::any_of(Text, [&](const Token &T) {
                           return T.Directive != First.Directive;
                         });
  return Found;
}

} // namespace hipshift

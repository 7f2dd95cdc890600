#include "Analysis/Asm/ComposedPtx.h"

#include "Syntax/Declarations.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// Only such a statement can depend on a macro's arguments, or on another macro.
bool hasComposedMacro(const SourceFile &File) {
  return llvm::any_of(File.usesOfAny(AsmKeywords), [](const Token *Keyword) {
    const Token &Open = Keyword->next().is("(") ? Keyword->next() : Keyword->next().next();
    for (const Token *T = &Open.next(); *T && Keyword->inDirective() && T != &Open.match();
         T = &T->skip())
      if (T->isIdentifier())
        return true;
    return false;
  });
}

/// How many registers and other names \p Text has.
size_t namesIn(StringRef Text) {
  size_t Count = Text.count('%');
  for (size_t I = 1; I < Text.size(); ++I)
    Count += (llvm::isAlpha(Text[I]) || Text[I] == '.') && !llvm::isAlnum(Text[I - 1]);
  return Count;
}

/// The first place where a declaration at file scope is in force at \p Use.
const Token &anchorFor(const SourceFile &File, const Token &Use) {
  for (const Token &T : ArrayRef(File.tokens().begin(), &Use + 1)) {
    if (T.inDirective() || T.parent() || T.is("}") || File.isSwitchedOff(T.Offset) ||
        !File.encloses(T.Branch, Use.Branch))
      continue;
    const Token &Last = T.previous();
    if (!Last || Last.is(";") ||
        (Last.is("}") && !isTagKeyword(keywordOfBrace(Last.match())) &&
         !opensInitialiser(Last.match())))
      return T;
  }
  return Token::none();
}

class TextCollector {
public:
  explicit TextCollector(const Context &Ctx) : Ctx(Ctx) {}

  std::vector<ComposedPtx> run() {
    for (const PtxStatement &S : findPtx(Ctx))
      if (S.SelectsByText && !S.Keyword->inDirective())
        for (const AsmText &Form : S.Forms)
          add(Form, *S.Keyword);
    for (const ReachedFile *File : Ctx.reach().files())
      findStatements(*File);
    if (Macros.empty())
      return std::move(Found);
    const Token *Done = nullptr;
    for (const Token &T :
         each(Ctx.source().usesIf([&](StringRef Word) { return Macros.contains(Word); })))
      if (!T.inDirective() && Ctx.isEditable(T) && (!Done || &T > Done))
        Done = &expandAround(T);
    return std::move(Found);
  }

private:
  void findStatements(const ReachedFile &File) {
    for (const Token &T : each(File.Source->uses(KeyFunction)))
      if (T.inDirective() && qualifierOf(T).is("ptx"))
        addStatement(File, T, std::nullopt);
    if (!File.Source->derived<hasComposedMacro>())
      return;
    for (const PtxStatement &S : planPtx(Ctx.reach(), File, Ctx.options().HasNativeWarps)) {
      const AsmText &Form = S.Forms.front();
      if (&File == &Ctx.main() && !Ctx.isEditable(*S.Keyword))
        continue;
      if (S.SelectsByText)
        addStatement(File, *S.Keyword, std::nullopt);
      else if (S.Ported && !Form.Numbers.empty())
        addStatement(File, *S.Keyword, namesIn(Form.Text) - Form.Numbers.size());
      else if (!S.Ported && S.IsComposed && !startsWithPtx(Form.Text))
        addStatement(File, *S.Keyword, LeftAlone);
    }
  }

  void addStatement(const ReachedFile &File, const Token &Keyword, std::optional<size_t> Names) {
    Statements[&Keyword] = Names;
    std::vector<const Macro *> Work = {File.Source->macroOf(Keyword)};
    while (!Work.empty()) {
      const Macro *M = Work.back();
      Work.pop_back();
      if (M && Macros.insert(M->Name->Text).second)
        for (const ReachedFile *In : Ctx.reach().files())
          for (const Token &T : each(In->Source->uses(M->Name->Text)))
            Work.push_back(In->Source->macroOf(T));
    }
  }

  /// A macro may be another's argument. Returns the last token that it has expanded.
  const Token &expandAround(const Token &Name) {
    const Token *First = &Name;
    for (const Token *Open = &Name.parent(); *Open; Open = &Open->parent())
      if (Open->is("(") && !Ctx.reach().macros(Open->previous().Text).empty())
        First = &Open->previous();
    const Token *Last = First;
    while (Last->next().is("(") && Last->next().match())
      Last = &Last->next().match();
    WordList Use;
    for (const Token *T = First; *T && T <= Last; T = &T->next())
      Use.push_back(wordOf(*T));
    const size_t Before = Found.size();
    bool HasFallback = false;
    AsmExpander Expander(Ctx.reach(), Ctx.place(*First), /*KeepsNumbers=*/false);
    const bool IsWhole = Expander.forEachExpansion(Use, [&](ArrayRef<Word> Rest) {
      HasFallback |= llvm::none_of(Rest, [](const Word &W) {
        return llvm::is_contained(AsmKeywords, W.Text) || W.Text == KeyFunction;
      });
      for (; !Rest.empty(); Rest = Rest.drop_front())
        if (const auto Known = Statements.find(Rest.front().Pieces.front());
            Known != Statements.end())
          addExpansion(readAsmText(Rest), *First, Known->second);
    });
    if (!IsWhole && llvm::is_contained(llvm::make_second_range(Statements), std::nullopt))
      add({.IsWhole = false}, *First);
    for (ComposedPtx &Each : llvm::drop_begin(Found, Before))
      Each.HasFallback = HasFallback;
    return *Last;
  }

  /// A statement that was ported with numbers in mind needs nothing more, if it is given numbers.
  void addExpansion(const AsmText &Form, const Token &Use, std::optional<size_t> Names) {
    if (Names && (*Names == namesIn(Form.Text) || !startsWithPtx(Form.Text)))
      return;
    AsmText Given = Form;
    Given.IsWhole &= !Names;
    add(Given, Use);
  }

  void add(const AsmText &Form, const Token &Use) {
    ComposedPtx New{Form, &Use};
    const auto Serves = [&](const Token *Earlier) {
      return Earlier->Offset <= Use.Offset && Ctx.source().encloses(Earlier->Branch, Use.Branch);
    };
    TokenList &Anchors = Defined[New.key()];
    if (Form.IsWhole && (llvm::any_of(Anchors, Serves) || !Ctx.source().uses(New.guard()).empty()))
      return;
    New.Anchor = &anchorFor(Ctx.source(), Use);
    Expected<ptx::Translation> Code = Form.translate(Ctx.options().HasNativeWarps);
    if (!Code) {
      New.Obstacle = toString(Code.takeError());
    } else if (Code->NeedsConstants) {
      New.IsWhole = false; // The operands become a function's parameters.
    } else if (Form.IsWhole && *New.Anchor) {
      New.Ported = std::move(*Code);
      Anchors.push_back(New.Anchor);
    }
    New.IsWhole &= static_cast<bool>(*New.Anchor);
    if (!New.IsWhole)
      New.Obstacle = Use.Text;
    Found.push_back(std::move(New));
  }

  /// The count for a statement that was not known to be PTX, which no text has.
  static constexpr size_t LeftAlone = SIZE_MAX;

  const Context &Ctx;
  /// By their keywords. One that takes numbers has the count of the names in its text.
  llvm::DenseMap<const Token *, std::optional<size_t>> Statements;
  llvm::StringSet<> Macros; ///< those that lead to one of them
  std::map<uint64_t, TokenList> Defined;
  std::vector<ComposedPtx> Found;
};

std::vector<ComposedPtx> collectTexts(const Context &Ctx) { return TextCollector(Ctx).run(); }

} // namespace

const std::vector<ComposedPtx> &composedPtx(const Context &Ctx) {
  return Ctx.derived<collectTexts>();
}

} // namespace hipshift

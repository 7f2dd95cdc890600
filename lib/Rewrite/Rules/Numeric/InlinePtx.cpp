// Turns inline PTX into C++. The operands' expressions stay in place, for the other rules.

#include "Analysis/Asm/ComposedPtx.h"
#include "Rule.h"
#include "Syntax/Ranges.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

/// The text before each operand's expression, and after the last.
using Glue = std::vector<std::string>;

/// One statement that names each operand once, and in order, can take the expressions as they are.
std::optional<Glue> asOneStatement(const PtxStatement &S) {
  const ptx::Translation &Code = *S.Ported;
  if (Code.Statements.size() != 1 || Code.Statements[0].starts_with("if ") ||
      StringRef(Code.Statements[0]).contains('?') || !Code.WrittenInputs.empty() ||
      !Code.Labels.empty())
    return std::nullopt;
  static const llvm::Regex Parameter("ptx_[0-9]+");
  StringRef Rest = StringRef(Code.Statements[0]).drop_back();
  Glue Parts;
  for (llvm::SmallVector<StringRef, 1> Found; Parameter.match(Rest, &Found);) {
    if (Found[0] != ptx::parameterName(Parts.size()))
      return std::nullopt;
    Parts.emplace_back(Rest.begin(), Found[0].begin());
    Rest = Rest.drop_front(Found[0].end() - Rest.begin());
  }
  Parts.push_back(Rest.str());
  return Parts.size() == S.Operands.size() + 1 ? std::optional(Parts) : std::nullopt;
}

bool isOutput(StringRef Constraint) { return Constraint.find_first_of("=+") != StringRef::npos; }

/// A block's labels are its own, so a macro that has them may be expanded twice.
std::string localLabels(const ptx::Translation &Code, StringRef LineBreak) {
  return Code.Labels.empty()
             ? ""
             : fmt::format("{}__label__ {};", LineBreak, llvm::join(Code.Labels, ", "));
}

std::string specialisationFor(const ComposedPtx &Form, const ptx::Translation &Code) {
  std::vector<std::string> Types, Parameters;
  for (const auto &[Index, Constraint] : llvm::enumerate(Form.Constraints)) {
    Types.push_back(fmt::format("class T{}", Index));
    Parameters.push_back(
        fmt::format("T{} {}{}", Index, isOutput(Constraint) ? "&" : "", ptx::parameterName(Index)));
  }
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Form.Text, Words, " \t\r\n\\");
  return fmt::format(
      "#if defined(HIPSHIFT_HAS_DEVICE) && !defined({0})\n#define {0}\n// {1}\n"
      "template <> struct hipshift::ptx::Statement<{2:#018x}> {{\n"
      "  {3}static __device__ __forceinline__ void run({4}) {{{5}\n    {6}\n  }}\n}};\n#endif\n",
      Form.guard(), llvm::join(Words, " "), Form.key(),
      Types.empty() ? "" : fmt::format("template <{}>\n  ", llvm::join(Types, ", ")),
      llvm::join(Parameters, ", "), localLabels(Code, "\n    "),
      llvm::join(Code.Statements, "\n    "));
}

class InlinePtx : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override { return emptyAsmStatements(Ctx); }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    llvm::MapVector<const Token *, ptx::Registers> Bodies;
    for (const PtxStatement &S : findPtx(Ctx)) {
      if (S.IsEmpty)
        useVectorRegisters(Ctx, Out, S);
      if (S.SelectsByText)
        selectByText(Ctx, Out, S);
      if (!S.Ported)
        continue;
      Bodies[S.Body].insert(S.Shared.begin(), S.Shared.end());
      noteNeeds(Out, *S.Ported, *S.Keyword, *S.Keyword);
      rewrite(Ctx, Out, S);
    }
    for (const auto &[Body, Shared] : Bodies)
      for (const ptx::Registers::value_type &Each : Shared)
        Out.insertAfter(*Body, lineBreak(Ctx, Body->next()) + ptx::declarationOf(Each));
    defineTexts(Ctx, Out);
  }

private:
  static void noteNeeds(ChangeBuilder &Out, const ptx::Translation &Code, const Token &Written,
                        const Token &Use) {
    for (const StringRef Header : Code.Headers)
      Out.includes().needSupport(Header, Written);
    if (!Code.Warning.empty())
      Out.report(Severity::Warning, Use, "this PTX is ported, but " + Code.Warning,
                 Folding::IfRepeated);
  }

  static void defineTexts(const Context &Ctx, ChangeBuilder &Out) {
    llvm::MapVector<const Token *, std::string> Definitions;
    for (const ComposedPtx &Form : composedPtx(Ctx)) {
      if (!Form.Ported)
        continue;
      Out.includes().needSupport("ptx.h", *Form.Anchor);
      noteNeeds(Out, *Form.Ported, *Form.Anchor, *Form.Use);
      Definitions[Form.Anchor] += specialisationFor(Form, *Form.Ported);
    }
    // They go above the comment that describes a declaration.
    for (const auto &[Anchor, Lines] : Definitions)
      if (Anchor > &firstTokenOfContent(Ctx.source()))
        Out.insertLinesAfter(Anchor[-1], "\n" + Lines);
      else
        Out.includes().surround(Ctx.includes().top(), "", "\n" + Lines);
  }

  /// The text stays where it is, with its macros and its #ifs.
  static void selectByText(const Context &Ctx, ChangeBuilder &Out, const PtxStatement &S) {
    // The constraints, with a blank before each. Strings that meet are joined.
    std::string List = fmt::format("\"{}\"", S.Forms.front().IsVolatile ? VolatileMark : "");
    const auto Append = [&](StringRef Text) {
      if (List.back() == '"' && Text.starts_with("\""))
        List.replace(List.size() - 1, 1, Text.drop_front());
      else
        List += (List.back() == '#' ? "" : " ") + Text.str();
    };
    for (const AsmOperand &Each : S.Operands) {
      Append("\" \"");
      for (const Token &T : upTo(Each.First, Each.Open))
        Append(T.Text);
    }
    Out.includes().needSupport("ptx.h", *S.Keyword);
    Out.replace(*S.Keyword, S.Close->match(),
                fmt::format("hipshift::ptx::Statement<hipshift::ptx::{}(", KeyFunction));
    Glue Parts(S.Operands.size() + 1, ", ");
    Parts.back() = "";
    Parts.front() = fmt::format(", {})>::run(", List);
    Parts.back() += ")";
    const Token &Last = S.TextEnd[-1];
    replaceAround(
        Ctx, Out, S,
        {Last.Directive == S.Keyword->Directive ? Last.End : S.TextEnd->Offset, S.Close->End},
        Parts);
  }

  static void useVectorRegisters(const Context &Ctx, ChangeBuilder &Out, const PtxStatement &S) {
    if (!runsOnlyOnDevice(Ctx.spaceOf(*S.Keyword)))
      return;
    for (const auto &[Each, Constraint] : llvm::zip(S.Operands, S.Forms.front().Constraints))
      if (const StringRef Text = Constraint;
          llvm::is_contained({"h", "r", "l", "f", "d"}, Text.ltrim("=+&")))
        Out.replace(*Each.First, Each.Open->previous(), fmt::format("\"{}v\"", Text.drop_back()));
  }

  /// A new line with the indentation of \p T's.
  static std::string lineBreak(const Context &Ctx, const Token &T) {
    const StringRef Text = Ctx.source().text();
    const StringRef Line = Text.substr(lineStart(Text, T.Offset));
    return fmt::format("{}{}{}", T.inDirective() ? " \\" : "", lineEnding(Text),
                       Line.take_while([](char C) { return C == ' ' || C == '\t'; }));
  }

  /// The comments between the statement's strings and operands.
  static std::vector<StringRef> commentsIn(const Context &Ctx, const PtxStatement &S) {
    std::vector<StringRef> Found;
    const ArrayRef<Span> All = Ctx.source().comments();
    const auto From = [&](size_t Offset) {
      return std::ranges::lower_bound(All, Offset, {}, &Span::Begin);
    };
    for (const Span &Comment : ArrayRef(From(S.Keyword->Offset), From(S.Close->End)))
      if (llvm::none_of(S.Operands, [&](const AsmOperand &Each) {
            return Span{Each.Open->next().Offset, Each.Open->match().previous().End}.contains(
                Comment.Begin);
          }))
        Found.push_back(Ctx.source().text().slice(Comment.Begin, Comment.End).rtrim());
    return Found;
  }

  /// Inputs are copied first, as an asm statement reads them all before it writes.
  static Glue asBlock(const Context &Ctx, const PtxStatement &S, bool TakesSemicolon) {
    const std::string Outer = lineBreak(Ctx, *S.Keyword), Inner = Outer + "  ";
    Glue Parts = {(TakesSemicolon ? "{" : "do {") + localLabels(*S.Ported, Inner)};
    for (const auto &[Index, Constraint] : llvm::enumerate(S.Forms.front().Constraints)) {
      const StringRef Type = isOutput(Constraint)                      ? "auto &"
                             : S.Ported->WrittenInputs.contains(Index) ? "auto "
                                                                       : "const auto ";
      Parts.back() += fmt::format("{}{}{} = ", Inner, Type, ptx::parameterName(Index));
      Parts.emplace_back(";");
    }
    for (const StringRef Comment : commentsIn(Ctx, S))
      Parts.back() += Inner + Comment.str();
    for (const std::string &Statement : S.Ported->Statements)
      Parts.back() += Inner + Statement;
    Parts.back() += Outer + (TakesSemicolon ? "}" : "} while (0)");
    return Parts;
  }

  static bool needsParentheses(const Context &Ctx, const Token &Open) {
    const Macro *Around = Ctx.source().macroOf(Open);
    for (const Token *T = &Open.next(); *T && T != &Open.match(); T = &T->skip())
      if (T->isAny({",", "?", "="}) || (Around && Around->hasParameter(T->Text)))
        return true;
    return &Open.next() == &Open.match();
  }

  /// Replaces \p Bytes but for the operands' expressions.
  static void replaceAround(const Context &Ctx, ChangeBuilder &Out, const PtxStatement &S,
                            Span Bytes, const Glue &Parts) {
    for (const auto &[Each, Text] : llvm::zip(S.Operands, Parts)) {
      const bool Keeps = needsParentheses(Ctx, *Each.Open);
      Out.replace({Bytes.Begin, (Keeps ? *Each.Open : Each.Open->next()).Offset}, Text);
      Bytes.Begin = (Keeps ? Each.Open->match() : Each.Open->match().previous()).End;
    }
    Out.replace(Bytes, Parts.back());
  }

  static void rewrite(const Context &Ctx, ChangeBuilder &Out, const PtxStatement &S) {
    const bool HasComments = !commentsIn(Ctx, S).empty();
    const bool HasSemicolon = S.Close->next().is(";") && &S.Close->next() == S.Close + 1;
    // It only opens or closes a scope, or declares registers.
    if (S.Ported->Statements.empty() && S.Operands.empty() && !HasComments)
      return HasSemicolon && S.Keyword->previous().isAny({";", "{", "}"}) &&
                     !S.Keyword->inDirective()
                 ? Out.remove(*S.Keyword, S.Close->next())
                 : Out.replace(*S.Keyword, *S.Close, "(void)0");
    std::optional<Glue> Parts = HasComments ? std::nullopt : asOneStatement(S);
    const bool TakesSemicolon = !Parts && HasSemicolon && !S.Keyword->inDirective();
    replaceAround(Ctx, Out, S,
                  {S.Keyword->Offset, (TakesSemicolon ? S.Close->next() : *S.Close).End},
                  Parts ? *Parts : asBlock(Ctx, S, TakesSemicolon));
  }
};

} // namespace

HIPSHIFT_RULE(InlinePtx)

} // namespace hipshift

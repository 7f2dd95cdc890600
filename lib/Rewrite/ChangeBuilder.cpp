#include "ChangeBuilder.h"

#include "Syntax/Lines.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

using Rank = RankedEdit::Rank;

void ChangeBuilder::replace(const Token &First, const Token &Last, std::string Text) {
  keep(First, Last);
  if (Ctx.source().text().slice(First.Offset, Last.End) != Text)
    Result.Edits.push_back({{First.Offset, Last.End - First.Offset, std::move(Text)}});
}

void ChangeBuilder::replace(Span Bytes, std::string Text) {
  const ArrayRef<Token> All = Ctx.source().tokens();
  const Token *First = std::ranges::lower_bound(All, Bytes.Begin, {}, &Token::Offset);
  const Token *End = std::ranges::upper_bound(All, Bytes.End, {}, &Token::End);
  if (First < End)
    keep(*First, End[-1]);
  Result.Edits.push_back({{Bytes.Begin, Bytes.End - Bytes.Begin, std::move(Text)}});
}

void ChangeBuilder::remove(const Token &First, const Token &Last) {
  keep(First, Last);
  const Span Bytes = removalSpan(Ctx.source(), {First.Offset, Last.End});
  Result.Edits.push_back({{Bytes.Begin, Bytes.End - Bytes.Begin, ""}});
}

void ChangeBuilder::keep(const Token &First, const Token &Last) {
  const ArrayRef<Token> All = Ctx.source().tokens(), Tokens = through(&First, &Last);
  if (Tokens.empty())
    return;
  Claimed.resize(All.size());
  Claimed.set(Tokens.begin() - All.data(), Tokens.end() - All.data());
  Result.Claimed.push_back(Tokens);
}

bool ChangeBuilder::hasClaimed(const Token &T) const {
  return T && !Claimed.empty() && Claimed[&T - Ctx.source().tokens().data()];
}

void ChangeBuilder::wrap(const Token &First, const Token &Last, std::string Before,
                         std::string After) {
  const size_t Extent = Last.End - First.Offset;
  if (!Before.empty())
    Result.Edits.push_back({{First.Offset, 0, std::move(Before)}, Rank::BeforeToken, Extent});
  if (!After.empty())
    Result.Edits.push_back({{Last.End, 0, std::move(After)}, Rank::AfterToken, Extent});
}

void ChangeBuilder::insertBefore(const Token &T, std::string Text) {
  Result.Edits.push_back({{T.Offset, 0, std::move(Text)}, Rank::BeforeToken});
}

void ChangeBuilder::insertAfter(const Token &T, std::string Text) {
  Result.Edits.push_back({{T.End, 0, std::move(Text)}, Rank::AfterToken});
}

void ChangeBuilder::insertLinesBefore(const Token &T, StringRef Lines) {
  const SourceFile &File = Ctx.source();
  Result.Edits.push_back(
      {linesAt(File, aboveSuppressions(File, startOfLineIfFirst(File, T.Offset)), Lines),
       Rank::LinesBefore});
}

void ChangeBuilder::insertLinesAfter(const Token &T, StringRef Lines) {
  const SourceFile &File = Ctx.source();
  Result.Edits.push_back({linesAt(File, nextLineIfLast(File, T.End), Lines), Rank::LinesAfter});
}

std::string ChangeBuilder::useAdapter(const Mapping &Row, const Token &Use) {
  const Adapter Target = Row.adapter().value_or(Adapter());
  Includes.needSupport(Target.Header, Use);
  if (Target.Name.starts_with_insensitive("hipshift_"))
    return Target.Name.str();
  return fmt::format("hipshift{}{}",
                     Ctx.mayBeC() && Row.traits().SupportServesC ? "_" : "::", Target.Name);
}

void ChangeBuilder::report(Severity Level, Span At, std::string Message, Folding Folds) {
  // One use of a macro can repeat a fault.
  for (const Finding &Earlier : llvm::reverse(Result.Findings)) {
    if (Earlier.Offset != At.Begin)
      break;
    if (Earlier.Message == Message)
      return;
  }
  Result.Findings.push_back({{"", Level, At.Begin, At.End - At.Begin, std::move(Message)}, Folds});
}

void ChangeBuilder::require(Requirement::Kind What, StringRef Name, StringRef Detail) {
  Requirement Need{What, Name.str(), Detail.str()};
  if (!llvm::is_contained(Result.Requirements, Need))
    Result.Requirements.push_back(std::move(Need));
}

void ChangeBuilder::markUnused(const Token &First, const Token &Last) {
  Result.Unused.push_back({First.Offset, std::max(First.End, Last.End)});
}

} // namespace hipshift

#include "Analysis/CaseLabels.h"

namespace hipshift {
namespace {

bool isPlainLabel(const Token &T) { return T.is("case") || (T.is("default") && T.next().is(":")); }

const Macro *caseMacro(const Reach &Files, const Token &Name) {
  for (const ReachedMacro &M : Files.macros(Name.Text))
    if (const ArrayRef<Token> Body = M.Definition->Body;
        Body.size() > 2 && Body[0].is("case") && M.Definition->hasParameter(Body[1].Text))
      return M.Definition;
  return nullptr;
}

} // namespace

std::optional<Label> labelAt(const Reach &Files, const Token &Name) {
  const Token *First = &Name.previous();
  if (First->is("::"))
    First = First->previous().is("case") ? &First->previous() : &First->previous().previous();
  if (First->is("case") && Name.next().is(":"))
    return Label{First, &Name.next(), &Name, false};
  if (First->is("(") && First->match() && caseMacro(Files, First->previous())) {
    const Token &Close = First->match();
    return Label{&First->previous(), Close.next().is(";") ? &Close.next() : &Close, &Name, true};
  }
  return std::nullopt;
}

bool isFallenInto(const Token &T) {
  const Token *End = &T.previous();
  if (End->is("}") && End->match().previous().is(":"))
    End = &End->previous();
  if (!End->is(";"))
    return !End->is("{");
  const Token *First = &End->previous();
  while (First->previous() && !First->previous().isAny({";", "{", "}", ":"}))
    First = First->is(")") ? &First->match() : &First->previous();
  return !First->isAny({"break", "return", "continue", "throw", "goto"});
}

const Token &endOfArm(const Reach &Files, const Label &L) {
  if (L.IsWholeArm)
    return *L.Last;
  const Token *Next = &L.Last->next();
  while (*Next && !Next->is("}") && !isPlainLabel(*Next) && !caseMacro(Files, *Next))
    Next = &Next->skip();
  return *Next && Next->previous().Branch == L.First->Branch ? Next->previous() : *L.Last;
}

} // namespace hipshift

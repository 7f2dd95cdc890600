#include "Syntax/Angles.h"

namespace hipshift {
namespace {

/// A list that may be a comparison is given up at this length, so that a statement of very many
/// comparisons is not read again for each of them.
constexpr size_t LongestDoubtfulList = 1024;

AngleList read(const Token &Less, bool MayCompare) {
  int Depth = 0;
  size_t Arguments = 1, Length = 0;
  for (const Token *T = &Less; *T && !T->isAny({")", ";"}); T = &T->skip()) {
    if (MayCompare && (T->isAny({"&&", "||", "?"}) || ++Length > LongestDoubtfulList))
      break;
    if (const int Closed = chevrons(*T, '>'); Closed && Closed >= Depth)
      return {T, Depth - 1, Arguments};
    Arguments += Depth == 1 && T->is(",");
    Depth += T->is("<") - chevrons(*T, '>');
  }
  return {};
}

} // namespace

int chevrons(const Token &T, char Chevron) {
  return T && T.Text.find_first_not_of(Chevron) == StringRef::npos ? T.Text.size() : 0;
}

AngleList readAngles(const Token &Less) { return read(Less, /*MayCompare=*/false); }

const Token &closingAngle(const Token &Less) {
  const Token &Close = *read(Less, /*MayCompare=*/true).Close;
  return Close.next().isAny({"(", ")", ",", "::", "{", "*", "&"}) ||
                 Close.previous().End == Close.Offset
             ? Close
             : Token::none();
}

const Token &openingAngle(const Token &Greater) {
  int Depth = 0;
  for (const Token *T = &Greater; *T && !T->opens() && !T->is(";"); T = &T->previous()) {
    if (T->isAny({")", "]", "}"}))
      T = &T->match();
    else if ((Depth += chevrons(*T, '>') - (T->is("<") ? 1 : 0)) == 0)
      return *T;
  }
  return Token::none();
}

const Token &beforeTemplateArguments(const Token &T) {
  return *(chevrons(T, '>') ? &openingAngle(T).previous() : &T);
}

Chevrons launchOpeningAt(const Token &T) {
  if (!chevrons(T, '<') || T.previous().is("operator") || chevrons(T.previous(), '<'))
    return {};
  int Count = 0;
  for (const Token *Each = &T; chevrons(*Each, '<'); Each = &Each->next())
    if ((Count += chevrons(*Each, '<')) == 3)
      return {&T, Each};
  return {};
}

Chevrons launchClosing(const Chevrons &Opening) {
  for (const Token *T = &Opening.Last->next(); *T && !T->isAny({";", ")", "}"}); T = &T->skip()) {
    const Token *Last = T;
    int Count = chevrons(*T, '>');
    while (Count && chevrons(Last->next(), '>'))
      Count += chevrons(*(Last = &Last->next()), '>');
    // Three that close nested template arguments are followed by more of the configuration.
    if (Count >= 3 && !Last->next().isAny({"::", ",", "{"}))
      return {T, Last, Count - 3};
  }
  return {};
}

} // namespace hipshift

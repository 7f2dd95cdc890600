// Closes up the `<< <` and `>> >` that formatters make of a launch. nvcc takes them; Clang does
// not.

#include "Rule.h"

namespace hipshift {
namespace {

/// The number of \p Chevron characters in \p T, if it holds nothing else.
size_t chevrons(const Token &T, char Chevron) {
  return T && T.Text.find_first_not_of(Chevron) == StringRef::npos ? T.Text.size() : 0;
}

class SpacedChevrons : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T : File.source().tokens()) {
      if (!chevrons(T, '<') || !File.isOpen(T) || T.previous().is("operator") ||
          chevrons(T.previous(), '<'))
        continue;
      const Token *Open = &T;
      size_t Count = chevrons(T, '<');
      while (Count < 3 && chevrons(Open->next(), '<')) {
        Open = &Open->next();
        Count += chevrons(*Open, '<');
      }
      if (Count == 3) {
        join(File, T, *Open, 0, "<<<");
        closeUpEnd(File, Open->next());
      }
    }
  }

private:
  static void closeUpEnd(Context &File, const Token &Start) {
    for (const Token *T = &Start; *T && !T->isAny({";", ")", "}"}); T = &T->skip()) {
      const Token *Last = T;
      size_t Count = chevrons(*T, '>');
      while (Count && chevrons(Last->next(), '>')) {
        Last = &Last->next();
        Count += chevrons(*Last, '>');
      }
      if (Count < 3)
        continue;
      // Any before the last three close a template's arguments. Clang splits `>>>>` the other way.
      if (T != Last && File.isOpen(*T))
        join(File, *T, *Last, Count - 3, ">>>");
      return;
    }
  }

  /// Comments and line breaks that were between the chevrons move behind them.
  static void join(Context &File, const Token &First, const Token &Last, size_t Extra,
                   StringRef Three) {
    if (&Last - &First > 3 || First.Directive != Last.Directive)
      return;
    std::string Text = Extra ? std::string(Extra, '>') + " " : "";
    Text += Three;
    for (const Token *T = &First; T < &Last; ++T)
      if (const StringRef Gap = File.source().text().slice(T->End, T[1].Offset);
          !Gap.trim(" \t").empty())
        Text += Gap;
    File.replace(First, Last, std::move(Text));
  }
};

} // namespace

HIPSHIFT_RULE(SpacedChevrons)

} // namespace hipshift

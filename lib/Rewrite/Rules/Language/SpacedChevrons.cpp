// Closes up the `<< <` and `>> >` that formatters make of a launch. nvcc takes them; Clang does
// not.

#include "Rule.h"
#include "Syntax/Angles.h"

namespace hipshift {
namespace {

class SpacedChevrons : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : Ctx.source().tokens()) {
      const Chevrons Opening = launchOpeningAt(T);
      if (!Opening || !Ctx.isEditable(T))
        continue;
      join(Ctx, Out, Opening, "<<<");
      // Clang splits `>>>>` the other way, so a template's own chevrons are set off.
      if (const Chevrons Closing = launchClosing(Opening);
          Closing && Ctx.isEditable(*Closing.First) && !Out.hasClaimed(*Closing.First))
        join(Ctx, Out, Closing, ">>>");
    }
  }

private:
  /// Comments and line breaks that were between the chevrons move behind them.
  static void join(const Context &Ctx, ChangeBuilder &Out, const Chevrons &Run, StringRef Three) {
    const Token &First = *Run.First, &Last = *Run.Last;
    if (&First == &Last || &Last - &First > 3 || First.Directive != Last.Directive)
      return;
    std::string Text = Run.Extra ? std::string(Run.Extra, '>') + " " : "";
    Text += Three;
    for (const Token *T = &First; T < &Last; ++T)
      if (const StringRef Gap = Ctx.source().text().slice(T->End, T[1].Offset);
          !Gap.trim(" \t").empty())
        Text += Gap;
    Out.replace(First, Last, std::move(Text));
  }
};

} // namespace

HIPSHIFT_RULE(SpacedChevrons)

} // namespace hipshift

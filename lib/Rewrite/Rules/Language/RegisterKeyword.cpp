// Removes `register`, which C++17 dropped and nvcc still takes.

#include "Analysis/DeviceCode.h"
#include "Rule.h"

namespace hipshift {
namespace {

class RegisterKeyword : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Keywords;
    for (const Token &T : each(Ctx.source().uses("register")))
      if (Ctx.options().Lang == Language::Cxx && mayRunOnDevice(Ctx, T))
        Keywords.push_back(Ctx.place(T));
    return Keywords;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const Language Lang = Ctx.options().Lang;
    for (const Token &T : each(Ctx.source().uses("register"))) {
      if (Lang == Language::C || !Ctx.isCuda(T) || isTestedForDefinition(T) ||
          T.previous().isAny({"define", "undef"}) || namesRegister(T))
        continue;
      // The host's compiler may be GCC, which only warns.
      if (Lang != Language::Cxx || runsOnDevice(Ctx.spaceOf(T)))
        Out.remove(T, T);
    }
  }

private:
  /// `register int x asm("r12")` needs the keyword.
  static bool namesRegister(const Token &Keyword) {
    const Token *T = &Keyword;
    while (T->next().isIdentifier() || T->next().is("*"))
      T = &T->next();
    return T->isAny({"asm", "__asm__"});
  }
};

} // namespace

HIPSHIFT_RULE(RegisterKeyword)

} // namespace hipshift

// Gives device code a clock that has 64 bits on every GPU.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

TokenList clockCalls(const Context &Ctx) {
  TokenList Calls = Ctx.source().usesOfAny({"clock", "clock64"});
  llvm::erase_if(Calls, [&](const Token *T) {
    return !isPlainCall(*T) || !T->next().next().is(")") || !Ctx.isCuda(*T) ||
           (T->is("clock") && !mayRunOnDevice(Ctx, *T));
  });
  return Calls;
}

class DeviceClock : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  /// clock64() is only ever the device's, unless the project has one.
  std::vector<Place> triggers(const Context &Ctx) override {
    TokenList Calls = clockCalls(Ctx);
    const auto IsDeclared = [](Place P) {
      return declarationAt(*P.File->Source, *P.At).has_value();
    };
    if (!Calls.empty() && !Ctx.reach().anyUse({"clock64"}, IsDeclared))
      llvm::erase_if(Calls, [](const Token *T) { return T->is("clock64"); });
    return Ctx.places(Calls);
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    bool HasWarned = false;
    for (const Token &T : each(clockCalls(Ctx))) {
      if (Ctx.meaningOf(T).DeclaredBy == Meaning::Origin::Project)
        continue;
      if (T.is("clock64") || runsOnlyOnDevice(Ctx.spaceOf(T))) {
        if (!std::exchange(HasWarned, true))
          Out.report(Severity::Warning, T,
                     "this clock now counts at the rate of hipDeviceAttributeWallClockRate, often "
                     "100 MHz, and not in cycles; divide by that rate to get a time");
        Out.includes().needSupport("intrinsics.h", T);
        Out.replace(T.previous().is("::") ? T.previous() : T, T, "hipshift::ticks");
      } else if (Ctx.spaceOf(T) == Space::Unknown &&
                 Ctx.main().state(T).TakenOnDevice != Truth::False) {
        Out.report(Severity::Warning, T,
                   "on some AMD GPUs clock() has only 20 bits, so it soon wraps; if this runs on "
                   "the device, call clock64() in the CUDA source instead");
      }
    }
  }
};

} // namespace

HIPSHIFT_RULE(DeviceClock)

} // namespace hipshift

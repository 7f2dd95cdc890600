// Gives device code a clock that has 64 bits on every GPU.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

class DeviceClock : public Rule {
public:
  void run(Context &File) override {
    bool HasWarned = false;
    for (const Token &T : each(File.source().usesOfAny({"clock", "clock64"}))) {
      if (!isPlainCall(T) || !T.next().next().is(")") || !File.isCuda(T) ||
          (T.is("clock") && !functionAround(File, T).isOnlyOnDevice()))
        continue;
      if (!std::exchange(HasWarned, true))
        File.report(Severity::Warning, T,
                    "this now counts at the rate of hipDeviceAttributeWallClockRate, often 100 "
                    "MHz, and not in cycles");
      File.includes().needSupport("intrinsics.h", T);
      File.replace(T.previous().is("::") ? T.previous() : T, T, "hipshift::ticks");
    }
  }
};

} // namespace

HIPSHIFT_RULE(DeviceClock)

} // namespace hipshift

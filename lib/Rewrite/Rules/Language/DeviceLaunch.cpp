// Reports kernel launches and runtime calls in device code, which AMD GPUs cannot make.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Syntax/Angles.h"

namespace hipshift {
namespace {

class DeviceLaunch : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    for (const Token &T : Ctx.source().tokens())
      if ((T.Row ? callsRuntime(T) : T.Text.starts_with("<") && launchOpeningAt(T)) &&
          Ctx.isEditable(T) && mayRunOnDevice(Ctx, T))
        Uses.push_back(&T);
    return Ctx.places(Uses);
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(ArrayRef(Uses)))
      if (Ctx.isEditable(T) && (!T.Row || Ctx.cudaRow(T)) && runsOnlyOnDevice(likelySpace(Ctx, T)))
        Out.report(Severity::Error, T,
                   fmt::format("device code cannot {} on AMD GPUs, which have no dynamic "
                               "parallelism; do it from the host",
                               T.Row ? fmt::format("call '{}'", T.Text) : "launch a kernel"));
  }

private:
  TokenList Uses;
};

} // namespace

HIPSHIFT_RULE(DeviceLaunch)

} // namespace hipshift

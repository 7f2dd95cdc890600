// Reports kernel launches and runtime calls in device code, which AMD GPUs cannot make.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

bool needsRuntime(const Token &T) {
  const bool IsLaunch =
      (T.is("<<<") || (T.is("<<") && T.next().is("<"))) && !T.previous().is("operator");
  return IsLaunch || callsRuntime(T);
}

class DeviceLaunch : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    for (const Token &T : File.source().tokens())
      if (needsRuntime(T) && File.isOpen(T) && (!T.Row || File.cudaRow(T)) &&
          functionAround(File, T).isOnlyOnDevice())
        File.report(Severity::Error, T,
                    fmt::format("device code cannot {} on AMD GPUs; leave that to the host",
                                T.Row ? fmt::format("call '{}'", T.Text) : "launch a kernel"));
  }
};

} // namespace

HIPSHIFT_RULE(DeviceLaunch)

} // namespace hipshift

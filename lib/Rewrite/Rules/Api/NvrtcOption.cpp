// The options for NVRTC that the support header rtc.h cannot translate in full.

#include "Rule.h"
#include "Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

struct Option {
  StringRef Names; ///< without their hyphens in front
  StringRef Advice;
};

constexpr Option NvrtcOptions[] = {
    {"relocatable-device-code=true rdc=true device-c dc",
     "to link the result with other code, pass -fgpu-rdc and call hiprtcGetBitcode"},
    {"device-as-default-execution-space default-device",
     "mark variables outside functions __device__, and functions too unless the source is a "
     "literal of this file"},
    {"optix-ir", "AMD's GPUs do not run OptiX"},
};

class NvrtcOption : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    std::optional<bool> UsesNvrtc;
    for (const Token &T : each(Ctx.source().literals())) {
      const StringRef Text = stringIn(T);
      if (!Text.starts_with("-") || !Ctx.isEditable(T) || Ctx.isHip(T))
        continue;
      const auto *Found = llvm::find_if(NvrtcOptions, [&](const Option &O) {
        return llvm::is_contained(llvm::split(O.Names, ' '), Text.ltrim('-'));
      });
      if (Found != std::end(NvrtcOptions) && !UsesNvrtc)
        UsesNvrtc = Ctx.reach().includes("nvrtc.h") ||
                    llvm::any_of(Ctx.cudaNames(),
                                 [](const Token *N) { return N->Text.starts_with("nvrtc"); });
      if (Found != std::end(NvrtcOptions) && UsesNvrtc.value_or(false))
        Out.report(Severity::Warning, T,
                   fmt::format("hipRTC has nothing like '{}'; {}", Text, Found->Advice));
    }
  }
};

} // namespace

HIPSHIFT_RULE(NvrtcOption)

} // namespace hipshift

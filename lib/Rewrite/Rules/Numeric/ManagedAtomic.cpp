// Reports the atomics that may be lost on memory which the host shares.

#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class ManagedAtomic : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const auto Calls = each(
        Ctx.source().usesOfAny({"atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor"}));
    const auto Call =
        llvm::find_if(Calls, [&](const Token &T) { return isPlainCall(T) && Ctx.isCuda(T); });
    if (Call != Calls.end() &&
        Ctx.reach().anyUse(
            {"cudaMallocManaged", "__managed__", "cudaHostAllocMapped", "cudaHostRegisterMapped"}))
      Out.report(Severity::Warning, *Call,
                 fmt::format("on managed or mapped memory the update by '{0}' may be lost, as PCIe "
                             "has no such atomic operation; call '{0}_system' on such memory",
                             Call->Text));
  }
};

} // namespace

HIPSHIFT_RULE(ManagedAtomic)

} // namespace hipshift

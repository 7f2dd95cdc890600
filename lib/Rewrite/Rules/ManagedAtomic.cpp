// Reports the atomics that may be lost on memory which the host shares.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

class ManagedAtomic : public Rule {
public:
  void run(Context &File) override {
    const auto Calls = each(
        File.source().usesOfAny({"atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor"}));
    const auto Call =
        llvm::find_if(Calls, [&](const Token &T) { return isPlainCall(T) && File.isCuda(T); });
    if (Call != Calls.end() && anyUse(File, {"cudaMallocManaged", "__managed__",
                                             "cudaHostAllocMapped", "cudaHostRegisterMapped"}))
      File.report(
          Severity::Warning, *Call,
          fmt::format(
              "on managed or mapped memory '{0}' may be lost over PCIe; use '{0}_system' there",
              Call->Text));
  }
};

} // namespace

HIPSHIFT_RULE(ManagedAtomic)

} // namespace hipshift

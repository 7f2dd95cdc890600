// Reports the atomics that may be lost on memory which the host shares.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

class ManagedAtomic : public Rule {
public:
  void run(Context &File) override {
    const auto *Call = llvm::find_if(File.source().tokens(), [&](const Token &T) {
      return T.isAny({"atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor"}) &&
             isPlainCall(T) && File.isCuda(T);
    });
    if (Call != File.source().tokens().end() && anyToken(File, [](const Token &T) {
          return T.isAny({"cudaMallocManaged", "__managed__", "cudaHostAllocMapped",
                          "cudaHostRegisterMapped"});
        }))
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

#include "FlagTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {
namespace {

using enum NvccOption::Kind;

constexpr NvccOption Options[] = {
    {"gencode generate-code gpu-architecture gpu-code ?arch ?code", Architecture},
    {"Xcompiler compiler-options", Host},
    {"?Xlinker linker-options", Linker},
    {"Xptxas ptxas-options", Assembler},

    {"use_fast_math use-fast-math", FastMath},
    {"fmad", Switch, "", "-ffp-contract=off"},
    {"ftz", Switch, "-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero"},
    {"prec-div prec-sqrt", Switch, "-fhip-fp32-correctly-rounded-divide-sqrt",
     "-fno-hip-fp32-correctly-rounded-divide-sqrt"},
    {"default-stream", Choice, "-fgpu-default-stream=per-thread", "per-thread"},

    {"rdc relocatable-device-code", Switch, "-fgpu-rdc"},
    {"?dc device-c", Plain, "-fgpu-rdc -c"},
    {"?dw device-w ?compile", Plain, "-c"},
    {"fatbin cubin", Plain, "--offload-device-only"},
    {"?ptx", Plain, "--offload-device-only", "",
     "now makes a code object, which hipModuleLoad takes, but which is not text"},
    {"?G device-debug ?debug", Plain, "-g"},
    {"lineinfo generate-line-info", Plain, "-gline-tables-only"},
    {"?keep", Plain, "-save-temps"},
    {"res-usage resource-usage", Plain, "-Rpass-analysis=kernel-resource-usage"},
    {"generate-dependencies", Plain, "-M"},
    {"generate-nonsystem-dependencies", Plain, "-MM"},
    {"generate-dependencies-with-compile", Plain, "-MD"},
    {"generate-nonsystem-dependencies-with-compile", Plain, "-MMD"},
    {"?disable-warnings", Plain, "-w"},

    {"?std", Joined, "-std="},
    {"?x", Joined, "-x "},
    {"?optimize", Joined, "-O"},
    {"?include-path", Joined, "-I"},
    {"?system-include ?isystem", Joined, "-isystem "},
    {"?pre-include", Joined, "-include "},
    {"?define-macro", Joined, "-D"},
    {"?undefine-macro", Joined, "-U"},
    {"?library-path", Joined, "-L"},
    {"?output-file", Joined, "-o "},
    {"?dependency-output", Joined, "-MF "},
    {"?dependency-target-name", Joined, "-MT "},

    // What Clang does unasked, and what only steers nvcc's own messages and tools.
    {"expt-relaxed-constexpr expt-extended-lambda extended-lambda Wno-deprecated-gpu-targets "
     "forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts "
     "allow-unsupported-compiler display-error-number display_error_number ?err-no src-in-ptx "
     "source-in-ptx dlto dlink-time-opt extra-device-vectorization no-compress ewp "
     "extensible-whole-program Wext-lambda-captures-this Wdefault-stream-launch "
     "Wmissing-launch-bounds use-local-env no-host-device-initializer-list "
     "no-host-device-move-forward ?restrict",
     Plain},
    {"ccbin compiler-bindir cudart cudadevrt ?threads ?t split-compile Xcudafe Xfatbin Xnvlink "
     "nvlink-options diag-suppress diag-warn diag-error keep-dir ?machine dopt compress-mode "
     "target-dir target-directory static-global-template-stub device-entity-has-hidden-visibility "
     "?Werror",
     Ignored},
    {"maxrregcount", Ignored, "", "",
     "is dropped, as Clang has no such limit; __launch_bounds__ sets one for a kernel"},

    {"dlink device-link", Unsupported, "", "",
     "has no counterpart; the final link does that work if it has -fgpu-rdc"},
    {"?lib", Unsupported, "", "", "has no counterpart; compile with -c, and run ar"},
    {"?run", Unsupported, "", "", "has no counterpart; run the program in a step of its own"},
    {"optix-ir ltoir", Unsupported, "", "", "has no counterpart"},
    {"odir ?output-directory", UnsupportedValue, "", "",
     "has no counterpart; name the output with -o"},
    {"optf options-file", UnsupportedValue, "", "",
     "names a file that is not ported; port its flags, and pass it as @FILE"},
};

} // namespace

const NvccOption *findNvccOption(StringRef Name, bool &IsShared) {
  static const llvm::StringMap<std::pair<const NvccOption *, bool>> ByName = [] {
    llvm::StringMap<std::pair<const NvccOption *, bool>> Rows;
    for (const NvccOption &Row : Options)
      for (const StringRef Each : llvm::split(Row.Names, ' '))
        Rows[Each.ltrim('?')] = {&Row, Each.starts_with("?")};
    return Rows;
  }();
  const auto Found = ByName.lookup(Name);
  IsShared = Found.second;
  return Found.first;
}

} // namespace hipshift

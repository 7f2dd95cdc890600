// Ports what a project takes from PyTorch's CMake package.

#include "CMake/CMakePort.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {

/// For CUDA the package enables the language itself, and chooses the GPUs.
void Porter::portTorchPackage(const Command &C) {
  if (!hasCudaSources())
    return;
  runBefore(C, HasLanguage ? defaultArchitectures(C) : enableLanguage(C));
  runBefore(C, SearchPath);
  runBefore(C, insideIf("NOT DEFINED ENV{PYTORCH_ROCM_ARCH}",
                        "set(ENV{PYTORCH_ROCM_ARCH} \"${CMAKE_HIP_ARCHITECTURES}\")\n"));
  LinesAfter += "add_compile_definitions(USE_ROCM __HIP_PLATFORM_AMD__)\n";
}

void Porter::portTorchLibraries(const Command &C) {
  for (const Word &Each : words(C.Arguments))
    if (StringRef Name = Each.Text;
        isOneOf(Name,
                "c10_cuda torch_cuda -lc10_cuda -ltorch_cuda libc10_cuda.so libtorch_cuda.so") ||
        Name.ends_with("/libc10_cuda.so") || Name.ends_with("/libtorch_cuda.so"))
      Edits.replace(Name.substr(Name.rfind("cuda"), StringRef("cuda").size()), "hip");
}

} // namespace hipshift::cmake

#include "Exec/Probes.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Mappings/Mappings.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

/// A function that a support header supplies has no symbol, so another of its library serves.
StringRef symbolFor(const Mapping &Function) {
  if (!Function.Hip.empty())
    return Function.Hip;
  if (Function.Library == "NVML") // which has only adapters
    return "amdsmi_init";
  const Mapping *Other = llvm::find_if(allMappings(), [&](const Mapping &Row) {
    return Row.Library == Function.Library && Row.isLibraryFunction() && !Row.adapter() &&
           (Row.Hip.contains("GetVersion") || Row.Hip.ends_with("Create"));
  });
  return Other == allMappings().end() ? Function.Cuda : Other->Hip;
}

} // namespace

std::string probeHeaderText(const ClaimedCuda &Cuda) {
  return fmt::format(R"(/* The part of CUDA that build systems use to identify nvcc and the GPU. */
#pragma once
#define __NVCC__ 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ {}
#define __CUDACC_VER_MINOR__ {}
#define __CUDACC_VER_BUILD__ 0
#define __global__
enum cudaError_t {{ cudaSuccess }};
struct cudaDeviceProp {{ int major, minor; }};
inline cudaError_t cudaGetDeviceCount(int *count) {{
  *count = 1;
  return cudaSuccess;
}}
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {{
  properties->major = {};
  properties->minor = {};
  return cudaSuccess;
}}
)",
                     Cuda.majorVersion(), Cuda.minorVersion(), Cuda.architecture() / 10,
                     Cuda.architecture() % 10);
}

bool isToolkitProbe(StringRef Source) {
  // Newer versions of Meson give this name to every test, so theirs is known by its text.
  if (path::filename(Source) == "testfile.cu") {
    const auto Bytes = llvm::expectedToOptional(readFile(Source));
    const StringRef Text = Bytes ? (*Bytes)->getBuffer() : "";
    return Text.contains("void kernel (void) {}") && Text.contains("prop.major, prop.minor");
  }
  return isOneOf(path::stem(Source), "CMakeCUDACompilerId CMakeCUDACompilerABI sanitycheckcuda "
                                     "sanity_check_for_cuda detect_cuda_compute_capabilities");
}

std::optional<std::string> symbolProbeHeader(StringRef Source, const CudaScan &Scan) {
  if (Scan.IncludesCuda || !isOneOf(path::stem(Source), "conftest CheckFunctionExists testfile"))
    return std::nullopt;
  // These probes undefine the name, so a macro would not do.
  std::string Text;
  for (const std::string &Name : Scan.Names)
    if (const Mapping *Row = findName(Name); Row && Row->isLibraryFunction() && Row->isPortable())
      Text += fmt::format("#pragma redefine_extname {} {}\n", Name, symbolFor(*Row));
  return Text;
}

} // namespace hipshift

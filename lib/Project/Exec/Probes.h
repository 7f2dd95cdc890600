// The small programs with which build systems find out about CUDA.

#ifndef HIPSHIFT_LIB_PROJECT_EXEC_PROBES_H
#define HIPSHIFT_LIB_PROJECT_EXEC_PROBES_H

#include "Exec/CudaScan.h"

#include "hipshift/Mappings/ClaimedCuda.h"

namespace hipshift {

/// Under the toolkit: all that a probe of the compiler or the GPU needs of CUDA.
inline constexpr StringRef ProbeHeader = "share/hipshift/probe/cuda_runtime.h";
std::string probeHeaderText(const ClaimedCuda &Cuda);

/// Whether CMake or Meson wrote \p Source to identify nvcc, or to ask for the GPU's architecture.
/// The host's compiler compiles it with the ProbeHeader, so it gets the answers that ported sources
/// get, and runs on a machine with no GPU.
bool isToolkitProbe(StringRef Source);

/// Autoconf, CMake and Meson test a library by linking a function that they declare themselves,
/// which no port renames. For such a source, this is a header that gives it ROCm's functions.
std::optional<std::string> symbolProbeHeader(StringRef Source, const CudaScan &Scan);

} // namespace hipshift

#endif

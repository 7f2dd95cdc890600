/* CUDA's profiler calls succeed when no profiler listens. HIP's report "not supported", which
 * ends a program that checks them. */
#ifndef HIPSHIFT_PROFILER_H
#define HIPSHIFT_PROFILER_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_profiler_api.h>
static inline cudaError_t hipshift_profilerStart(void) { return cudaProfilerStart(); }
static inline cudaError_t hipshift_profilerStop(void) { return cudaProfilerStop(); }
#else
#include <hip/hip_runtime_api.h>
static inline hipError_t hipshift_profilerStart(void) { return hipSuccess; }
static inline hipError_t hipshift_profilerStop(void) { return hipSuccess; }
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static inline decltype(hipshift_profilerStart()) profilerStart() {
  return hipshift_profilerStart();
}
static inline decltype(hipshift_profilerStop()) profilerStop() { return hipshift_profilerStop(); }
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

/* Managed-memory calls that take a device number up to CUDA 12, and a location from CUDA 13.
 * HIP has a function for each. */
#ifndef HIPSHIFT_MANAGED_H
#define HIPSHIFT_MANAGED_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_runtime.h>
#else
#include <hip/hip_runtime_api.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

template <class Where = cudaMemLocation>
cudaError_t memAdvise(const void *start, size_t bytes, cudaMemoryAdvise advice, Where where) {
  return cudaMemAdvise(start, bytes, advice, where);
}
template <class Where = cudaMemLocation, class StreamOrFlags>
cudaError_t memPrefetchAsync(const void *start, size_t bytes, Where where, StreamOrFlags last) {
  return cudaMemPrefetchAsync(start, bytes, where, last);
}

#else

inline hipError_t memAdvise(const void *start, size_t bytes, hipMemoryAdvise advice, int device) {
  return hipMemAdvise(start, bytes, advice, device);
}
inline hipError_t memAdvise(const void *start, size_t bytes, hipMemoryAdvise advice,
                            hipMemLocation location) {
  return hipMemAdvise_v2(start, bytes, advice, location);
}
inline hipError_t memPrefetchAsync(const void *start, size_t bytes, int device,
                                   hipStream_t stream) {
  return hipMemPrefetchAsync(start, bytes, device, stream);
}
inline hipError_t memPrefetchAsync(const void *start, size_t bytes, hipMemLocation location,
                                   unsigned flags) {
  return hipMemPrefetchAsync_v2(start, bytes, location, flags, nullptr);
}

#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

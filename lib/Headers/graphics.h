/* CUDA's map flags promise that a kernel only reads a resource, or overwrites all of it, so that
 * the driver can save a copy. HIP maps for reading and writing, which serves either promise. */
#ifndef HIPSHIFT_GRAPHICS_H
#define HIPSHIFT_GRAPHICS_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_runtime_api.h>
#define hipshift_graphicsResourceSetMapFlags cudaGraphicsResourceSetMapFlags
#else
#include <hip/hip_runtime_api.h>

static inline hipError_t hipshift_graphicsResourceSetMapFlags(hipGraphicsResource_t resource,
                                                              unsigned flags) {
  if (!resource)
    return hipErrorInvalidHandle;
  return flags > hipGraphicsRegisterFlagsWriteDiscard ? hipErrorInvalidValue : hipSuccess;
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto graphicsResourceSetMapFlags = hipshift_graphicsResourceSetMapFlags;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

/* Context creation as CUDA 13 spells it. HIP has no execution affinity and no graphics
 * contexts, so parameters that ask for either are refused at run time. */
#ifndef HIPSHIFT_CONTEXT_H
#define HIPSHIFT_CONTEXT_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda.h>

typedef CUctxCreateParams hipshift_CtxCreateParams;

static inline CUresult hipshift_ctxCreate(CUcontext *context, hipshift_CtxCreateParams *params,
                                          unsigned flags, CUdevice device) {
  return cuCtxCreate_v4(context, params, flags, device);
}
#else
#include <hip/hip_runtime_api.h>

typedef struct hipshift_CtxCreateParams {
  void *execAffinityParams;
  int numExecAffinityParams;
  void *cigParams;
} hipshift_CtxCreateParams;

static inline hipError_t hipshift_ctxCreate(hipCtx_t *context, hipshift_CtxCreateParams *params,
                                            unsigned flags, hipDevice_t device) {
  if (params && (params->numExecAffinityParams != 0 || params->cigParams))
    return hipErrorNotSupported;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return hipCtxCreate(context, flags, device);
#pragma GCC diagnostic pop
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
using CtxCreateParams = hipshift_CtxCreateParams;
static constexpr auto ctxCreate = hipshift_ctxCreate;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

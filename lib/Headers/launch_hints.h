/* Attributes of launches, streams and graph nodes that only tune NVIDIA's cache or scheduler. HIP
 * refuses them, and then launches nothing. Here they are left out, and a stream's read as 0. */
#ifndef HIPSHIFT_LAUNCH_HINTS_H
#define HIPSHIFT_LAUNCH_HINTS_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda.h>
#include <cuda_runtime.h>
#define HIPSHIFT_HAS_LAUNCH_ATTRIBUTES
#define hipshift_graphKernelNodeSetAttribute cudaGraphKernelNodeSetAttribute
#define hipshift_streamSetAttribute cudaStreamSetAttribute
#define hipshift_streamGetAttribute cudaStreamGetAttribute
#define hipshift_launchKernelExC cudaLaunchKernelExC
#define hipshift_driverLaunchKernelEx cuLaunchKernelEx
typedef cudaLaunchConfig_t hipshift_LaunchConfig;
#else
#include <hip/hip_runtime_api.h>
#include <string.h>

static inline hipError_t hipshift_graphKernelNodeSetAttribute(hipGraphNode_t node,
                                                              hipKernelNodeAttrID which,
                                                              const hipKernelNodeAttrValue *value) {
  hipKernelNodeAttrValue empty;
  if (!value || which != hipKernelNodeAttributeAccessPolicyWindow)
    return hipGraphKernelNodeSetAttribute(node, which, value);
  /* HIP takes a window of no bytes, and checks the node. */
  empty = *value;
  empty.accessPolicyWindow.num_bytes = 0;
  return hipGraphKernelNodeSetAttribute(node, which, &empty);
}

#if HIP_VERSION >= 70100000
#define HIPSHIFT_HAS_LAUNCH_ATTRIBUTES
typedef hipLaunchConfig_t hipshift_LaunchConfig;

static inline int hipshift_isLaunchHint(hipLaunchAttributeID which) {
  return which == hipLaunchAttributeAccessPolicyWindow || which == hipLaunchAttributePriority ||
         which == hipLaunchAttributeMemSyncDomain || which == hipLaunchAttributeMemSyncDomainMap;
}

static inline hipError_t hipshift_streamSetAttribute(hipStream_t stream, hipStreamAttrID which,
                                                     const hipStreamAttrValue *value) {
  return value && hipshift_isLaunchHint(which) ? hipSuccess
                                               : hipStreamSetAttribute(stream, which, value);
}

static inline hipError_t hipshift_streamGetAttribute(hipStream_t stream, hipStreamAttrID which,
                                                     hipStreamAttrValue *value) {
  if (!value || !hipshift_isLaunchHint(which) || which == hipLaunchAttributePriority)
    return hipStreamGetAttribute(stream, which, value);
  memset(value, 0, sizeof *value);
  return hipSuccess;
}

/* Leaves at most one attribute: any that HIP must refuse, or else the one that asks for
 * cooperation. */
static inline void hipshift_dropLaunchHints(hipLaunchAttribute **list, unsigned *count) {
  hipLaunchAttribute *kept = NULL;
  unsigned i;
  for (i = 0; *list && i < *count; ++i) {
    hipLaunchAttribute *each = *list + i;
    const int is_cooperation = each->id == hipLaunchAttributeCooperative;
    if (is_cooperation ? each->val.cooperative && !kept
                       : each->id && !hipshift_isLaunchHint(each->id))
      kept = each;
  }
  *list = kept;
  *count = kept != NULL;
}

static inline hipError_t hipshift_launchKernelExC(const hipLaunchConfig_t *given,
                                                  const void *kernel, void **arguments) {
  hipLaunchConfig_t config;
  if (!given)
    return hipLaunchKernelExC(given, kernel, arguments);
  config = *given;
  hipshift_dropLaunchHints(&config.attrs, &config.numAttrs);
  return hipLaunchKernelExC(&config, kernel, arguments);
}

static inline hipError_t hipshift_driverLaunchKernelEx(const HIP_LAUNCH_CONFIG *given,
                                                       hipFunction_t kernel, void **arguments,
                                                       void **extra) {
  HIP_LAUNCH_CONFIG config;
  if (!given)
    return hipDrvLaunchKernelEx(given, kernel, arguments, extra);
  config = *given;
  hipshift_dropLaunchHints(&config.attrs, &config.numAttrs);
  return hipDrvLaunchKernelEx(&config, kernel, arguments, extra);
}
#endif
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto graphKernelNodeSetAttribute = hipshift_graphKernelNodeSetAttribute;

#ifdef HIPSHIFT_HAS_LAUNCH_ATTRIBUTES
static constexpr auto streamSetAttribute = hipshift_streamSetAttribute;
static constexpr auto streamGetAttribute = hipshift_streamGetAttribute;
static constexpr auto launchKernelExC = hipshift_launchKernelExC;
static constexpr auto driverLaunchKernelEx = hipshift_driverLaunchKernelEx;

template <class... Parameters, class... Arguments>
static auto launchKernelEx(const hipshift_LaunchConfig *config, void (*kernel)(Parameters...),
                           Arguments &&...arguments)
    -> decltype(launchKernelExC(config, nullptr, nullptr)) {
  return [&](Parameters... converted) {
    void *addresses[] = {(void *)&converted..., nullptr};
    return launchKernelExC(config, (const void *)kernel, addresses);
  }(static_cast<Arguments &&>(arguments)...);
}
#endif
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#undef HIPSHIFT_HAS_LAUNCH_ATTRIBUTES
#endif

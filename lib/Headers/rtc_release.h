/* The call that asks for NVRTC's version, which is the toolkit's. */
#ifndef HIPSHIFT_RTC_RELEASE_H
#define HIPSHIFT_RTC_RELEASE_H

#include "cuda_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <nvrtc.h>
#define hipshift_rtcVersion nvrtcVersion
#else
#include <hip/hiprtc.h>

static inline hiprtcResult hipshift_rtcVersion(int *major, int *minor) {
  if (!major || !minor)
    return HIPRTC_ERROR_INVALID_INPUT;
  *major = HIPSHIFT_TOOLKIT_VERSION / 1000;
  *minor = HIPSHIFT_TOOLKIT_VERSION / 10 % 100;
  return HIPRTC_SUCCESS;
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto rtcVersion = hipshift_rtcVersion;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

/* The calls that ask for cuRAND's version. They agree with the macros of library_version.h. */
#ifndef HIPSHIFT_RAND_RELEASE_H
#define HIPSHIFT_RAND_RELEASE_H

#include "library_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <curand.h>
#define hipshift_randGetVersion curandGetVersion
#define hipshift_randGetProperty curandGetProperty
#else
#include <hip/library_types.h>
#include <hiprand/hiprand.h>

HIPSHIFT_VERSION_CALLS(rand, hiprandStatus_t, HIPRAND_STATUS_OUT_OF_RANGE, HIPSHIFT_CURAND_VERSION)
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto randGetVersion = hipshift_randGetVersion;
static constexpr auto randGetProperty = hipshift_randGetProperty;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

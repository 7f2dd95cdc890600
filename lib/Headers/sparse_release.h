/* The calls that ask for cuSPARSE's version. They agree with the macros of library_version.h. */
#ifndef HIPSHIFT_SPARSE_RELEASE_H
#define HIPSHIFT_SPARSE_RELEASE_H

#include "library_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cusparse.h>
#define hipshift_sparseGetVersionOf cusparseGetVersion
#define hipshift_sparseGetProperty cusparseGetProperty
#else
#include <hip/library_types.h>
#include <hipsparse/hipsparse.h>

HIPSHIFT_VERSION_CALLS(sparse, hipsparseStatus_t, HIPSPARSE_STATUS_INVALID_VALUE,
                       HIPSHIFT_CUSPARSE_VERSION)

static inline hipsparseStatus_t hipshift_sparseGetVersionOf(hipsparseHandle_t handle, int *value) {
  return handle ? hipshift_sparseGetVersion(value) : HIPSPARSE_STATUS_NOT_INITIALIZED;
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto sparseGetVersionOf = hipshift_sparseGetVersionOf;
static constexpr auto sparseGetProperty = hipshift_sparseGetProperty;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

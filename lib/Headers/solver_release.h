/* The calls that ask for cuSOLVER's version. They agree with the macros of library_version.h. */
#ifndef HIPSHIFT_SOLVER_RELEASE_H
#define HIPSHIFT_SOLVER_RELEASE_H

#include "library_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cusolver_common.h>
#define hipshift_solverGetVersion cusolverGetVersion
#define hipshift_solverGetProperty cusolverGetProperty
#else
#include <hip/library_types.h>
#include <hipsolver/hipsolver.h>

HIPSHIFT_VERSION_CALLS(solver, hipsolverStatus_t, HIPSOLVER_STATUS_INVALID_VALUE,
                       HIPSHIFT_CUSOLVER_VERSION)
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto solverGetVersion = hipshift_solverGetVersion;
static constexpr auto solverGetProperty = hipshift_solverGetProperty;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

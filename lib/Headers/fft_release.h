/* The calls that ask for cuFFT's version. They agree with the macros of library_version.h. */
#ifndef HIPSHIFT_FFT_RELEASE_H
#define HIPSHIFT_FFT_RELEASE_H

#include "library_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cufft.h>
#define hipshift_fftGetVersion cufftGetVersion
#define hipshift_fftGetProperty cufftGetProperty
#else
#include <hip/library_types.h>
#include <hipfft/hipfft.h>

HIPSHIFT_VERSION_CALLS(fft, hipfftResult, HIPFFT_INVALID_VALUE, HIPSHIFT_CUFFT_VERSION)
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto fftGetVersion = hipshift_fftGetVersion;
static constexpr auto fftGetProperty = hipshift_fftGetProperty;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

/* The names of at::cuda and c10::cuda, in a build of PyTorch for ROCm whose hipify has version 1.
 * With version 2, ROCm's build has these names itself, and this header adds nothing. */
#ifndef HIPSHIFT_TORCH_H
#define HIPSHIFT_TORCH_H

#if defined(__cplusplus) && !defined(__NVCC__) && __has_include(<c10/hip/HIPException.h>)
#include <c10/hip/HIPException.h>

/* Version 1 has renamed this macro in PyTorch's headers, and never does so in an extension. */
#ifndef C10_CUDA_API
#include <ATen/hip/impl/HIPCachingAllocatorMasqueradingAsCUDA.h>
#include <ATen/hip/impl/HIPGuardImplMasqueradingAsCUDA.h>
#include <c10/hip/HIPGraphsC10Utils.h>

/* Where hipify runs over the extension, it renames every use, and also the macro in this test. So
 * the rest is read only where it does not, as under CMake. */
#ifndef C10_CUDA_CHECK
#define C10_CUDA_CHECK C10_HIP_CHECK
#define C10_CUDA_CHECK_WARN C10_HIP_CHECK_WARN
#define C10_CUDA_CLEAR_ERROR C10_HIP_CLEAR_ERROR
#define C10_CUDA_ERROR_HANDLED C10_HIP_ERROR_HANDLED
#define C10_CUDA_IGNORE_ERROR C10_HIP_IGNORE_ERROR
#define C10_CUDA_KERNEL_LAUNCH_CHECK C10_HIP_KERNEL_LAUNCH_CHECK

/* A tensor's device is still called CUDA, which only the classes "masquerading as CUDA" accept. */
#define CUDAGuard HIPGuardMasqueradingAsCUDA
#define CUDAMultiStreamGuard HIPMultiStreamGuardMasqueradingAsCUDA
#define CUDAStream HIPStreamMasqueradingAsCUDA
#define CUDAStreamCaptureModeGuard HIPStreamCaptureModeGuard
#define CUDAStreamGuard HIPStreamGuardMasqueradingAsCUDA
#define OptionalCUDAGuard OptionalHIPGuardMasqueradingAsCUDA
#define OptionalCUDAStreamGuard OptionalHIPStreamGuardMasqueradingAsCUDA
#define getCurrentCUDAStream getCurrentHIPStreamMasqueradingAsCUDA
#define getDefaultCUDAStream getDefaultHIPStreamMasqueradingAsCUDA
#define getStreamFromExternal getStreamFromExternalMasqueradingAsCUDA
#define getStreamFromPool getStreamFromPoolMasqueradingAsCUDA
#define setCurrentCUDAStream setCurrentHIPStreamMasqueradingAsCUDA

namespace c10 {
namespace cuda {
using namespace hip;
namespace CUDACachingAllocator {
using namespace HIPCachingAllocator;
using HIPCachingAllocatorMasqueradingAsCUDA::get;
inline void recordStream(const DataPtr &data, CUDAStream stream) {
  HIPCachingAllocatorMasqueradingAsCUDA::recordStreamMasqueradingAsCUDA(data, stream);
}
} // namespace CUDACachingAllocator
} // namespace cuda
} // namespace c10
#endif

#endif
#endif
#endif

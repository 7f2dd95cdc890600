#pragma once
#include <c10/hip/HIPException.h>

#ifndef OLD_HIPIFY
namespace c10::cuda {
struct CUDAGuard {
  explicit CUDAGuard(int device) { STAND_IN_CHECK(hipSetDevice(device)); }
};
inline hipStream_t getCurrentCUDAStream() { return nullptr; }
} // namespace c10::cuda
#endif

#pragma once
#include <c10/hip/HIPGuard.h>

namespace at::cuda {
inline hipDeviceProp_t *getCurrentDeviceProperties() {
  static hipDeviceProp_t properties;
  STAND_IN_CHECK(hipGetDeviceProperties(&properties, 0));
  return &properties;
}
inline int warp_size() { return getCurrentDeviceProperties()->warpSize; }
} // namespace at::cuda

#pragma once
#include <c10/hip/HIPException.h>

namespace c10::hip {
struct HIPGuardMasqueradingAsCUDA {
  explicit HIPGuardMasqueradingAsCUDA(int device) { STAND_IN_CHECK(hipSetDevice(device)); }
};
inline hipStream_t getCurrentHIPStreamMasqueradingAsCUDA() { return nullptr; }
} // namespace c10::hip

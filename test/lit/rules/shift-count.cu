// RUN: %check_port

//--- plain.cu
__device__ int sum(int x, int count) {
  const int lane = threadIdx.x % warpSize;
  unsigned mask = (1u << count) - 1; // EXPECT: warning shift-count
  mask &= 0xffffffff >> (32 - count); // EXPECT: warning shift-count
  const unsigned below = (1u << lane) - 1, wide = (1ull << count) - 1;
  return __shfl_sync(mask, x, 0) + below + wide;
}
__device__ unsigned low(int bits) { return (1u << bits) - 1; }
// CHECK: #include <hip/hip_runtime.h>

//--- meaning.cu
#include "elsewhere.h"
constexpr int Width = 32, Half = 16;
__device__ int sum(int x, int lane, Other other) {
  auto place = threadIdx.x & 31;
  unsigned mask = (1u << place) - 1;
  mask |= (1u << lane) - 1; // EXPECT: warning shift-count
  mask |= (1u << (place + 1)) - 1; // EXPECT: warning shift-count
  mask |= ~0u >> (Width - x); // EXPECT: warning shift-count
  mask |= ~0u >> (Half - x);
  mask |= (1u << other.lane) - 1; // EXPECT: warning shift-count
  for (int place = 0; place < x; ++place)
    mask |= (1u << place) - 1; // EXPECT: warning shift-count
  return __shfl_sync(mask, x, 0);
}
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: a type comes from a header that is not there

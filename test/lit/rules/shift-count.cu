// RUN: %check_port

__device__ int sum(int x, int count, int lane) {
  unsigned mask = (1u << count) - 1; // EXPECT: warning shift-count
  mask &= 0xffffffff >> (32 - count); // EXPECT: warning shift-count
  const unsigned below = (1u << lane) - 1, wide = (1ull << count) - 1;
  return __shfl_sync(mask, x, 0) + below + wide;
}
__device__ unsigned low(int bits) { return (1u << bits) - 1; }
// CHECK: #include <hip/hip_runtime.h>

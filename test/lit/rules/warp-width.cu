// RUN: %check_port

//--- cuda.cu
__device__ int sum(int x, unsigned mask) {
  for (int step = warpSize / 2; step; step /= 2) // EXPECT: warning warp-width
    x += __shfl_down_sync(mask, x, step); // EXPECT: error warp-width: 64-bit mask
  __syncwarp();
  return x + warpSize;
}
// CHECK: x += __shfl_down_sync(mask, x, step);

//--- hip.cu
#include <hip/hip_runtime.h>
__device__ int first(int x) { return __shfl_sync(__activemask(), x, 0) + warpSize; }

//--- half_ported.cu
#include <hip/hip_runtime.h>
__device__ int first(int x) { return __shfl_sync(0xffffffff, x, 0); } // EXPECT: error warp-width

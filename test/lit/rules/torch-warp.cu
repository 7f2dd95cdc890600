// RUN: env CPATH="%S/../torch/in/torch/include" %check_port
//--- warps.cu
#include <ATen/cuda/CUDAContext.h>
#include <ATen/native/cuda/block_reduce.cuh>
// CHECK: #include "hipshift/torch_warp.h"
__global__ void sum(at::Half *x) {
  __shared__ float partial[C10_WARP_SIZE];
// CHECK: __shared__ float partial[32];
  x[0] = WARP_SHFL_XOR(x[1], 1);
// CHECK: x[0] = hipshift::aten::shfl_xor(x[1], 1);
  x[2] = at::native::cuda_utils::BlockReduceSum<float>(x[3], partial);
// CHECK: x[2] = hipshift::aten::block_sum<float>(x[3], partial);
  x[4] = at::native::cuda_utils::WarpReduce(x[5], 0); // EXPECT: warning torch-warp: 64 lanes
}
int threads() {
  const auto *device = at::cuda::getCurrentDeviceProperties();
  return at::cuda::warp_size() + at::cuda::getCurrentDeviceProperties()->warpSize + device->warpSize;
// CHECK: return 32 + 32 + 32;
}
//--- own.cu
#include <torch/types.h>
namespace tiles { constexpr int warp_size() { return 4; } }
__device__ float WARP_SHFL(float x) { return x * tiles::warp_size(); }
__global__ void own(float *x) { *x = WARP_SHFL(*x); }
// CHECK: __global__ void own(float *x) { *x = WARP_SHFL(*x); }
//--- both_vendors.cu
// COMPILE: -DUSE_ROCM
#include <ATen/cuda/DeviceUtils.cuh>
#ifdef USE_ROCM
#define LANES 64
#else
#define LANES 32
#endif
__global__ void both(float *x) { x[threadIdx.x % LANES] = WARP_SHFL(*x, C10_WARP_SIZE - 1) + warpSize; }
// CHECK: #include <ATen/hip/DeviceUtils.cuh>
// CHECK: __global__ void both(float *x) { x[threadIdx.x % LANES] = WARP_SHFL(*x, C10_WARP_SIZE - 1) + warpSize; }

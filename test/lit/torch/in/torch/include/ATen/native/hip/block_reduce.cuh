#pragma once
#include <ATen/hip/DeviceUtils.cuh>

namespace at::native::cuda_utils {
struct Block2D {
  __device__ static int Tid() { return threadIdx.y * blockDim.x + threadIdx.x; }
};
template <class T, class Operation> __device__ T WarpReduce(T value, const Operation &) { return value; }
} // namespace at::native::cuda_utils

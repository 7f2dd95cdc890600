// RUN: env CPATH="%S/../torch/in/torch/include" %check_port
//--- op.cpp
// COMPILE:
// COMPILE: -DOLD_HIPIFY
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include "c10/cuda/CUDAGuard.h"
// CHECK: #include "hipshift/torch.h"
// CHECK: #include <torch/extension.h>
// CHECK-NEXT: #include <ATen/hip/HIPContext.h>
// CHECK-NEXT: #include "c10/hip/HIPGuard.h"
bool wait(torch::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  C10_CUDA_CHECK(cudaStreamSynchronize(at::cuda::getCurrentCUDAStream()));
// CHECK: C10_CUDA_CHECK(hipStreamSynchronize(at::cuda::getCurrentCUDAStream()));
  auto properties = at::cuda::getCurrentDeviceProperties();
  return properties->major >= 8;
// CHECK: return HIPSHIFT_CUDA_MAJOR(properties->major) >= 8;
}
//--- only_cpu.cpp
#include <torch/extension.h>
namespace cuda { struct CUDAGuard {}; }
cuda::CUDAGuard own;
//--- old.cu
#include <THC/THC.h> // EXPECT: error unsupported-library: PyTorch 1.11 removed it
#include <THC/THCAtomics.cuh>
// CHECK: #include <ATen/hip/Atomic.cuh>

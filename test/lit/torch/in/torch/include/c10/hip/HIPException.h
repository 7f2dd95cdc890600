#pragma once
#include <torch/types.h>

#define STAND_IN_CHECK(call) ((call) == hipSuccess ? void() : throw std::runtime_error(#call))
#ifdef OLD_HIPIFY
#define C10_HIP_CHECK STAND_IN_CHECK
#define C10_HIP_KERNEL_LAUNCH_CHECK() STAND_IN_CHECK(hipGetLastError())
#else
#define C10_CUDA_API
#define C10_CUDA_CHECK STAND_IN_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() STAND_IN_CHECK(hipGetLastError())
#endif

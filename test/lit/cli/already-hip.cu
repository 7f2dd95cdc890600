// RUN: %check_port

//--- hip.h
#include <hip/hip_runtime.h>
//--- through_header.cu
#include "hip.h"
__global__ void k(int *p) { *p = warpSize; }

//--- half.cu
#include <hip/hip_runtime.h>
int f(void *p) { return cudaFree(p); }
// CHECK: int f(void *p) { return hipFree(p); }
// NO-COMPILE: the others cover it

//--- hand_ports.h
#if defined(APP_USE_CUDA)
#include <cuda_runtime.h>
#define gpuFree cudaFree
#elif defined(APP_USE_HIP)
#include <hip/hip_runtime.h>
#define gpuFree hipFree
#endif

#if defined(__CUDACC__) || defined(__HIPCC__)
#define BOTH __host__ __device__
#endif

#ifdef __NVCC__
typedef cudaStream_t Queue;
#else
typedef hipStream_t Queue;
#endif

#ifdef __CUDACC__
inline int vendor() { return cudaSuccess; }
#endif
#ifdef __HIPCC__
inline int vendor() { return hipSuccess; }
#endif

#if defined(__CUDA_ARCH__) && !defined(USE_ROCM)
#define LOAD(p) __ldcs(p)
#endif

//--- neighbours.h
#ifdef __CUDACC__
#define CUDA_CHECK(call) (call == cudaSuccess)
#endif
#ifdef __HIPCC__
#define HIP_CHECK(call) (call == hipSuccess)
#endif
// CHECK: #ifdef __HIPCC__
// CHECK-NEXT: #define CUDA_CHECK(call) (call == hipSuccess)

//--- shim.h
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#define cudaFree hipFree
#else
#include <cuda_runtime.h>
#endif
//--- shimmed.cpp
#include "shim.h"
int f(void *p) { return cudaFree(p); }
// COMPILE: -DUSE_ROCM

//--- back_ends.h
#if defined(APP_DECL_CUDA)
#include <cuda_fp16.h>
#elif defined(APP_DECL_HIP)
#include <hip/hip_fp16.h>
#endif
inline void open(int kind) {
#if defined(HAS_CUDA) && defined(WITH_CUDA)
  cudaStream_t stream;
#endif
#if defined(HAS_HIP) && defined(WITH_HIP)
  hipStream_t stream;
#endif
}

//--- vendors/hip.h
#include <hip/hip_runtime.h>
#define __CUDA_ARCH__ 1300
#define cudaDeviceProp hipDeviceProp_t
#define cudaSuccess hipSuccess
#define cudaDeviceSetLimit(limit, value) cudaSuccess
//--- vendors/other.h
#define cudaDeviceProp musaDeviceProp
#define cudaDeviceReset musaDeviceReset
//--- vendors/all.cuh
#if defined(APP_USE_HIP)
#include "hip.h"
#define HAS_DOT
#elif defined(APP_USE_MUSA)
#include "other.h"
#else
#define HAS_CUB
#endif
#ifdef HAS_CUB
#define HAS_CUB_SORT
#endif
//--- vendors/kernels.cu
#include "all.cuh"
#ifdef HAS_CUB_SORT
#include <cub/cub.cuh>
#endif
__global__ void __launch_bounds__(64, 2) k(int *p) {
#ifdef HAS_DOT
  *p = __popc(*p);
#endif
}
int width(cudaDeviceProp &device) {
#if CUDART_VERSION >= 12000 || defined(APP_USE_MUSA) // EXPECT: warning version-guard
  cudaDeviceReset();
#endif
#ifdef WITH_SYNC
  cudaDeviceSynchronize();
#endif
  return cudaDeviceSetLimit(cudaLimitStackSize, 1) + device.warpSize;
}
// CHECK: #include <cub/cub.cuh>
// CHECK: __global__ void __launch_bounds__(64, 2) k(int *p) {
// CHECK: *p = __popc(*p);
// CHECK: cudaDeviceReset();
// CHECK: hipDeviceSynchronize();
// CHECK: return cudaDeviceSetLimit(cudaLimitStackSize, 1) + device.warpSize;
// COMPILE: -DAPP_USE_HIP -DWITH_SYNC

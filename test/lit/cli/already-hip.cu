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

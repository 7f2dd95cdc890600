// RUN: %check_port

//--- cuda.cu
#include <cuda_fp16.h>
#if CUDART_VERSION < 9000
#define __shfl_down_sync(mask, x, step) __shfl_down(x, step)
#endif
// CHECK: #include "hipshift/warp.h"
// CHECK: #define __shfl_down_sync(mask, x, step) hipshift::shfl_down(x, step)
__global__ void sum(double *x, volatile short *s, __half2 *h) {
  unsigned mask = __ballot_sync(__activemask(), *x > 0);
  for (int step = warpSize / 2; step; step /= 2)
    *x += __shfl_down_sync(mask, *x, step);
  __syncwarp();
  __syncwarp(mask);
  *s = __shfl_xor(*s, 1) + __any(*s);
  *h = __shfl_sync(~0u, *h, 0, 16);
}
int lanes(cudaDeviceProp *device) { return device->warpSize; }
// CHECK: unsigned mask = hipshift::ballot_sync(hipshift::activemask(), *x > 0);
// CHECK-NEXT: for (int step = 32 / 2; step; step /= 2)
// CHECK-NEXT: *x += hipshift::shfl_down_sync(mask, *x, step);
// CHECK-NEXT: __syncwarp();
// CHECK-NEXT: hipshift::syncwarp(mask);
// CHECK: int lanes(hipDeviceProp_t *device) { return 32; }
void ask(int *lanes) { cudaDeviceGetAttribute(lanes, cudaDevAttrWarpSize, 0); }
// CHECK: void ask(int *lanes) { hipshift::{{.*}}attributeWarpSize{{.*}}

//--- own.cu
__device__ int last(int warpSize) { return warpSize - 1; }
__device__ int sum(int x) { return __reduce_add_sync(~0u, x) / warpSize; }
// CHECK: __device__ int last(int warpSize) { return warpSize - 1; }
// CHECK-NEXT: __device__ int sum(int x) { return hipshift::reduce_add_sync(~0u, x) / 32; }

//--- member.cuh
struct Plan { int warpSize; };
__device__ int last() { return warpSize - 1; } // EXPECT: warning warp-width: declares 'warpSize' too
// CHECK: __device__ int last() { return warpSize - 1; }

//--- mixed.cuh
#ifdef __HIP_PLATFORM_AMD__
__device__ int width() { return warpSize; }
#endif
__device__ int first(int x) { return __shfl_sync(0xffffffff, x, 0); } // EXPECT: warning warp-width: the hardware's width
// CHECK: __device__ int width() { return warpSize; }

//--- host.cpp
#include "elsewhere.h"
int blocks(int threads) { return threads / warpSize; }
// NO-COMPILE: the header is not there

//--- hip.cu
#include <hip/hip_runtime.h>
__device__ int first(int x) { return __shfl_sync(__activemask(), x, 0) + warpSize; }

//--- half_ported.cu
#include <hip/hip_runtime.h>
__device__ int last(int x) { return __shfl_sync(0xffffffff, x, warpSize - 1); }
// CHECK: __device__ int last(int x) { return hipshift::shfl_sync(0xffffffff, x, 32 - 1); }

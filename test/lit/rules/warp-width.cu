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
struct Tile {
  int warpSize;
  __device__ int last() const;
};
__device__ int Tile::last() const { return warpSize - 1; }
__device__ int last() { return warpSize - 1; }
// CHECK: __device__ int Tile::last() const { return warpSize - 1; }
// CHECK-NEXT: __device__ int last() { return 32 - 1; }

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

//--- properties.cu
struct Launch { int warpSize; };
struct Device { cudaDeviceProp properties; };
typedef cudaDeviceProp Properties;
int lanes(Launch prop, Device device, Properties *all) {
  auto &deduced = device.properties;
  int sum = prop.warpSize + deduced.warpSize + device.properties.warpSize + all[1].warpSize;
  {
    cudaDeviceProp prop = deduced;
    sum += prop.warpSize;
  }
  return sum + prop.warpSize;
}
// CHECK: int sum = prop.warpSize + 32 + 32 + 32;
// CHECK: sum += 32;
// CHECK: return sum + prop.warpSize;
template <class P> int one(const P &p) { return abs(p.warpSize); }
template <class P> int both(const P &p) { return p.warpSize; } // EXPECT: warning warp-width: write 32 if the value sizes a launch
int use(cudaDeviceProp gpu, Launch own) { return one(gpu) + both(gpu) + both(own); }
// CHECK: template <class P> int one(const P &p) { return abs(32); }
// CHECK-NEXT: template <class P> int both(const P &p) { return p.warpSize; }

//--- unknown.cu
#include "elsewhere.h"
int lanes(cudaDeviceProp gpu, Other prop) { return prop.warpSize; } // EXPECT: warning warp-width: if this is the device property
// CHECK: int lanes(hipDeviceProp_t gpu, Other prop) { return prop.warpSize; }
// NO-COMPILE: a type comes from a header that is not there

//--- masks.hip
#include <hip/hip_runtime.h>
const unsigned long long mask = ~0ull;
__device__ int narrow() { unsigned mask = 1; return mask; }
__device__ int first(int x) { return __shfl_sync(mask, x, 0); }
// NO-COMPILE: nothing is changed

//--- deduced_mask.cu
#include <hip/hip_runtime.h>
__device__ int first(int x) { auto mask = ~0u; return __shfl_sync(mask, x, 0); }
// CHECK: __device__ int first(int x) { auto mask = ~0u; return hipshift::shfl_sync(mask, x, 0); }
// NO-COMPILE: half_ported.cu is

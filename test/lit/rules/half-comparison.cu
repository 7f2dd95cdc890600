// RUN: %check_port

#include <cuda_bf16.h>
#include <cuda_fp16.h>
__device__ bool halves(half2 a, half2 b) { return a <= b; } // EXPECT: error half-comparison: __hble2
__device__ bool bfloats(__nv_bfloat162 *a) { return a[0] > a[1]; } // EXPECT: error half-comparison: __hbgt2
__device__ bool fine(half2 a, half2 b, half2 *p, half c) { return a < b && p != nullptr && c < c; }
__device__ bool one(half c) { return c >= c; } // EXPECT: warning half-comparison: true for NaN
template <class T> __device__ __nv_bfloat162 mul(T a);
__device__ void call() { mul<int>(1); }
// CHECK: #include <hip/hip_fp16.h>

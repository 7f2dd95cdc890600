// RUN: %check_port

//--- plain.cu
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__device__ bool halves(half2 a, half2 b) { return a <= b; } // EXPECT: error half-comparison: __hble2
__device__ bool bfloats(__nv_bfloat162 *a) { return a[0] > a[1]; } // EXPECT: error half-comparison: __hbgt2
__device__ bool fine(half2 a, half2 b, half2 *p, half c) { return a < b && p != nullptr && c < c; }
__device__ bool one(half c) { return c >= c; } // EXPECT: warning half-comparison: true for NaN
template <class T> __device__ __nv_bfloat162 mul(T a);
__device__ void call() { mul<int>(1); }
// CHECK: #include <hip/hip_fp16.h>

//--- meaning.cu
#include <cuda_fp16.h>
#include "elsewhere.h"
using Pair = half2;
struct Row { Pair cell; int n; };
__device__ bool hidden(const half2 *in, int n, Other other) {
  half2 x = in[0];
  for (int x = 0; x <= n; ++x) {}
  return threadIdx.x >= n || other.x >= other.n;
}
__device__ bool deduced(Row row) {
  auto cell = row.cell;
  return cell != row.cell; // EXPECT: error half-comparison: __hbneu2
}
__device__ bool result(half2 a) { return __hadd2(a, a) >= a; } // EXPECT: error half-comparison: __hbge2
template <class T> __device__ bool below(T a, T b) { return unknown(a) && a <= b; } // EXPECT: error half-comparison
template <class T> __device__ bool above(T a, T b) { return a >= b; }
__device__ bool use(half2 a) { return below(a, a) && above(1, 2); }
// CHECK: #include <hip/hip_fp16.h>

//--- past-unknown-names.cu
#include <cuda_fp16.h>
#ifdef USE_HALF
typedef half2 real;
#else
typedef float real;
#endif
__device__ bool either(real a, real b) { return a <= b; } // EXPECT: error half-comparison
__device__ int nested(half2 a, half2 b) { return lib::pick(0, a <= b); } // EXPECT: error half-comparison
// CHECK: #include <hip/hip_fp16.h>

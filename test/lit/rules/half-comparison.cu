// RUN: %check_port

//--- single.cu
#include <cuda_fp16.h>
// CHECK: #include "hipshift/half_operators.h"
template <class T> __device__ bool at_least(T a, T b) { return a >= b; }
// CHECK: {{.*}} return a >= b; }
__device__ bool use(half c) { return at_least(c, c); }

//--- pairs.cu
#include <cuda_bf16.h>
// CHECK: #include "hipshift/half_operators.h"
__device__ bool bfloats(__nv_bfloat162 *a) { return a[0] > a[1]; }

//--- right-already.cu
#include <cuda_fp16.h>
// CHECK: #include <hip/hip_fp16.h>
// CHECK-NOT: hipshift
__device__ bool fine(half2 a, half2 b, half2 *p, half c, int n) { return a < b && p != nullptr && c < c && n >= 0; }

//--- generic.cuh
template <class T> __device__ T clip(const T *in, T top) { return in[0] >= top ? top : in[0]; }
// CHECK-NOT: half_operators

//--- through-header.cu
#include <cuda_fp16.h>
// CHECK: #include "hipshift/half_operators.h"
#include "generic.cuh"
__global__ void k(half *p) { *p = clip(p, p[1]); }

//--- own.cuh
#include <cuda_fp16.h>
// CHECK: #include <hip/hip_fp16.h>
__device__ bool operator<(const half2 &a, float b);

// With an operator of the project's own, the comparisons are reported.
//--- plain.cu
#include <cuda_bf16.h>
#include "own.cuh"
__device__ bool halves(half2 a, half2 b) { return a <= b; } // EXPECT: error half-comparison: __hble2
__device__ bool bfloats(__nv_bfloat162 *a) { return a[0] > a[1]; } // EXPECT: error half-comparison: __hbgt2
__device__ bool fine(half2 a, half2 b, half2 *p, half c) { return a < b && p != nullptr && c < c; }
__device__ bool one(half c) { return c >= c; } // EXPECT: warning half-comparison: true for NaN
template <class T> __device__ __nv_bfloat162 mul(T a);
__device__ void call() { mul<int>(1); }
// CHECK-NOT: half_operators

//--- meaning.cu
#include "own.cuh"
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
// CHECK-NOT: half_operators

//--- past-unknown-names.cu
#include "own.cuh"
#ifdef USE_HALF
typedef half2 real;
#else
typedef float real;
#endif
__device__ bool either(real a, real b) { return a <= b; } // EXPECT: error half-comparison
__device__ int nested(half2 a, half2 b) { return lib::pick(0, a <= b); } // EXPECT: error half-comparison
// CHECK-NOT: half_operators

// RUN: %check_port

//--- extremes.cu
#include <type_traits>
template <class T> using Is = std::is_same<T, float>;
static_assert(Is<decltype(max(0.25f, 0.75f))>::value);
float top(float a) { float b = max(a, 0.5f); static_assert(Is<decltype(max(a, b))>::value); return rsqrt(b) + erfinv(a); }
__global__ void k(int *x, int a, unsigned b, float c) {
  x[min(a, b)] = max(a, 1);
  static_assert(Is<decltype(rsqrt(c))>::value);
}
// CHECK-DAG: #include "hipshift/minmax.h"
// CHECK-DAG: #include "hipshift/float_math.h"

//--- atomics.cu
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void k(__half *h, __half2 *pair, float4 *four, long long *bits) {
  atomicAdd(h, *h);
  atomicAdd(pair, *pair);
  atomicAdd(four, *four);
  atomicOr(bits, 1);
  atomicXor_system(bits, 1);
}
__device__ __nv_bfloat16 first(const __nv_bfloat16 *b, const float *x) { return __ldg(x) ? __ldg(b) : *b; }
// CHECK-DAG: #include "hipshift/atomics.h"
// CHECK-DAG: #include "hipshift/addresses.h"

//--- needless.cu
#include <algorithm>
__global__ void k(float4 *four) { atomicAdd(&four->x, 1.0f); }
int top(int a) { return std::max(a, 1); }
// CHECK-NOT: {{.*}}hipshift{{.*}}
// NO-COMPILE: nothing is changed

//--- host.cpp
using namespace std;
int top(int a) { return max(a, 1); }
// NO-COMPILE: nothing is changed

//--- hidden.cu
__device__ void clear(float4 *sums) { *sums = make_float4(0, 0, 0, 0); }
__device__ float *sums;
__global__ void k() { atomicAdd(sums, 1.0f); }
// CHECK-NOT: {{.*}}hipshift{{.*}}
// NO-COMPILE: nothing is changed

//--- deduced.cu
struct Cell { float2 sum; };
__global__ void k(Cell *cell) { auto *at = &cell->sum; atomicAdd(at, *at); }
// CHECK: #include "hipshift/atomics.h"

//--- unknown.cu
#include "elsewhere.h"
__global__ void k(Other<float2> sums) { atomicAdd(sums.data(), sums[0]); }
// CHECK: #include "hipshift/atomics.h"
// NO-COMPILE: a type comes from a header that is not there

//--- old.cu
#include <cstdio>
__global__ void k(float *x, cudaTextureObject_t texture, float4 *texel, bool *resident) {
  if (any(*x > 0) && ballot(true))
    std::printf("%d\n", float2int(saturate(*x), cudaRoundPosInf));
  tex2Dgather(texel, texture, 0, 0);
  *x = tex2D<float>(texture, 0, 0, resident);
}
// CHECK-DAG: #include "hipshift/old_intrinsics.h"
// CHECK-DAG: #include "hipshift/std_calls.h"
// CHECK-DAG: #include "hipshift/textures.h"

//--- own.cu
#include <cstdio>
__device__ bool any(int3 v) { return v.x || v.y || v.z; }
__global__ void k(int3 *v) { v->x = any(*v); }
int main() { std::printf("host\n"); }
// CHECK-NOT: {{.*}}hipshift{{.*}}
// NO-COMPILE: nothing is changed

//--- fp8.cu
// COMPILE: --offload-arch=gfx942
#include <cuda_fp8.h>
__global__ void k(float *x, __nv_fp8_e4m3 *y) { *y = __nv_fp8_e4m3(*x), *x = float(*y); }
// CHECK: #include "hipshift/fp8.h"
// CHECK: #include <hip/hip_fp8.h>

//--- per-thread.cu
// COMPILE: -fgpu-default-stream=per-thread
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#include <cuda_runtime.h>
__constant__ int limit;
__global__ void k() {}
void start(int *value) {
  cudaMemcpyToSymbol(limit, value, 4);
  cudaMemcpyFromSymbolAsync(value, limit, 4);
  cudaLaunchCooperativeKernel(k, 1, 1, nullptr);
}
// CHECK: #include "hipshift/per_thread.h"

//--- counts_on_macro.cuh
__device__ inline unsigned voters() { return ballot(1); }
// CHECK: #include "hipshift/old_intrinsics.h"
//--- own_macro.cu
#define ballot(...) __ballot_sync(0xffffffff, __VA_ARGS__)
#define mul24(a, b) ((a) * (b))
#include "counts_on_macro.cuh"
// CHECK: #include "counts_on_macro.cuh"

//--- bessel.cu
// CHECK: #include "hipshift/bessel.h"
__host__ __device__ double orders(float x) { return jnf(5, x) + yn(2, x); }

// RUN: %check_port

//--- conversions.cu
#include <cuda_bf16.h>
#include <cuda_fp16.h>
template <class To, class From> __global__ void convert(To *to, const From *from, size_t count) {
  to[0] = static_cast<To>(from[0]) + To(count);
// CHECK: to[0] = static_cast<To>(hipshift::convertible_to<To>(from[0])) + To(hipshift::convertible_to<To>(count));
  to[1] = (To)1.0f;
// CHECK-NEXT: to[1] = (To)1.0f;
}
void run(half *h, nv_bfloat16 *b, double *d, long n, int i) {
  convert<<<1, 1>>>(h, b, 1), convert<<<1, 1>>>(b, h, 1), convert<<<1, 1>>>(d, d, 1);
  auto narrow = half(*b);
// CHECK: auto narrow = half(hipshift::convertible_to<__half>(*b));
  *b = n;
// CHECK-NEXT: *b = hipshift::convertible_to<__hip_bfloat16>(n);
  *b = short(i), narrow = n;
// CHECK-NEXT: *b = short(i), narrow = n;
}

//--- implicit.cu
#include <cuda_bf16.h>
template <class T> T count(size_t n) { return n; } // EXPECT: error small-float: 64-bit integer
nv_bfloat16 one = count<nv_bfloat16>(1);
// CHECK: template <class T> T count(size_t n) { return n; }

//--- pairs.cu
#include <cuda_bf16.h>
#include <cuda_fp16.h>
template <class Pair, class T> __device__ void spread(Pair *out, T value) { out[0] = {value, value}; }
// CHECK: template <class Pair, class T> __device__ void spread(Pair *out, T value) { hipshift::assign(out[0], {value, value}); }
__global__ void k(__half2 *h, __nv_bfloat162 *b, float2 *f) {
  __half2 declared = {h->y, h->x};
// CHECK: __half2 declared = {h->y, h->x};
  h[1] = {h->y, h->x};
// CHECK-NEXT: h[1] = __half2{h->y, h->x};
  *b = {};
// CHECK-NEXT: *b = __hip_bfloat162{};
  spread(h, h->x), spread(f, f->x);
}

//--- raw.cu
#include <cuda_fp16.h>
constexpr __half_raw one = {0x3C00}, zero = {0}, named = {.x = 1};
// CHECK: constexpr __half_raw one = {hipshift::half_bits(0x3C00)}, zero = {0}, named = {.x = 1};
__device__ unsigned swap(__half2 given, int low) {
  __half2_raw made = {(unsigned short)low, 0x4000}, raw = given;
// CHECK: __half2_raw made = {hipshift::half_bits((unsigned short)low), hipshift::half_bits(0x4000)}, raw = given;
  made.x = 1;
  return raw.y + made.x;
// CHECK: return hipshift::bits_of(raw.y) + hipshift::bits_of(made.x);
}

//--- unknown.cu
#include <cuda_bf16.h>
#include "elsewhere.h"
nv_bfloat16 first(Other other) { return nv_bfloat16(other.size()); }
// CHECK: __hip_bfloat16 first(Other other) { return __hip_bfloat16(other.size()); }
// NO-COMPILE: a type comes from a header that is not there

//--- integers.cu
#include <cstdint>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
typedef short level;
__device__ int take(half);
__device__ int take(int);
__device__ int only(short);
__device__ unsigned quantise(const half *h, nv_bfloat16 b, int8_t *q, unsigned u) {
  q[0] = (int8_t)h[0];
// CHECK: q[0] = (int8_t)hipshift::convertible_to<int8_t>(h[0]);
  level l = b;
// CHECK-NEXT: level l = hipshift::convertible_to<level>(b);
  q[1] = (int)(float)h[1] + take(h[2]) + bool(b);
// CHECK-NEXT: q[1] = (int)(float)h[1] + take(h[2]) + bool(b);
  b = nv_bfloat16(u), b = nv_bfloat16(1 << 24), b = nv_bfloat16(l);
// CHECK-NEXT: b = __hip_bfloat16(hipshift::convertible_to<__hip_bfloat16>(u)), b = __hip_bfloat16(1 << 24), b = __hip_bfloat16(l);
  only(*h);
// CHECK-NEXT: only(hipshift::convertible_to<short>(*h));
  return h[3];
// CHECK-NEXT: return hipshift::convertible_to<unsigned int>(h[3]);
}
template <class Q, class T> __device__ void store(Q *q, T x) {
  int whole = x;
// CHECK: int whole = hipshift::convertible_to<int>(x);
  q[0] = static_cast<Q>(x);
// CHECK-NEXT: q[0] = static_cast<Q>(hipshift::convertible_to<Q>(x));
  q[1] = x; // EXPECT: warning small-float: CUDA saturates
}
#define WHOLE(x) ((int)(x + x))
__device__ void both(short *q, half h) { store(q, h), store(q, 1.f), *q = WHOLE(h); } // EXPECT: warning small-float: CUDA saturates

// RUN: %check_port

//--- operators.h
struct Own {};
__device__ Own operator*(float2 a, float b);
__device__ Own operator+(unsigned a, uint3 b);
__device__ void operator/=(float4 &a, const float &b);

//--- kernel.cu
#include "operators.h"
template <class T> __device__ void scale(float2 z, T by) {
  z * by; // EXPECT: warning scalar-operand: cast the scalar operand to 'float'
}
__device__ void use(float2 z, uint3 at, float4 color, int n) {
  Own a = z * 2.0, b = z * (n + 1), c = z * 2.0f, d = n + at;
  color /= 4.0;
  scale(z, n);
}
// CHECK: Own a = z * float(2.0), b = z * float(n + 1), c = z * 2.0f, d = static_cast<unsigned int>(n) + at;
// CHECK-NEXT: color /= float(4.0);
// COMPILE: -fgpu-rdc

//--- meaning.cu
#include "elsewhere.h"
float2 operator*(float2 a, float b);
float2 scale(float2 a, int n, Other other) {
  auto deduced = n + 1;
  a = a * deduced;
  { float n = 2; a = a * n; }
  return a * other.n;
}
// CHECK: a = a * float(deduced);
// CHECK-NEXT: { float n = 2; a = a * n; }
// CHECK-NEXT: return a * other.n;
// NO-COMPILE: a type comes from a header that is not there

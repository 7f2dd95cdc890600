// RUN: %check_port

//--- plain.cu
#include <cuda_fp16.h>
struct Ray { float3 from; int depth; };
__global__ void k(float a) {
  float4 zero = {0};
  float4 some = {a, 2};
  int3 named = {.x = 1, .z = 3};
  float2 pairs[2] = {1, 2, 3};
  Ray ray = {1, 2, 3, 4};
  float2 whole = {a, a};
  half2 sum = {};
  sum = {};
}
// CHECK: float4 zero = {};
// CHECK-NEXT: float4 some = {a, 2, 0, 0};
// CHECK-NEXT: int3 named = {1, 0, 3};
// CHECK-NEXT: float2 pairs[2] = {{[{][{]}}1, 2}, {3, 0}};
// CHECK-NEXT: Ray ray = {{[{][{]}}1, 2, 3}, 4};
// CHECK-NEXT: float2 whole = {a, a};
// CHECK-NEXT: half2 sum = {};
// CHECK-NEXT: sum = __half2{};

//--- meaning.cu
#include <cuda_fp16.h>
#include "elsewhere.h"
struct Own { float x, y, z; };
__global__ void k(half2 sum, Other other) {
  auto deduced = float3{1};
  auto &pair = sum;
  pair = {};
  other = {};
  using float3 = Own;
  float3 hidden = {1};
  for (int sum = 1; sum;)
    sum = {};
  Other unknown = {1};
}
// CHECK: auto deduced = float3{1, 0, 0};
// CHECK: pair = __half2{};
// CHECK-NEXT: other = {};
// CHECK: float3 hidden = {1};
// CHECK: sum = {};
// CHECK-NEXT: Other unknown = {1};
// NO-COMPILE: a type comes from a header that is not there

// RUN: %check_port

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

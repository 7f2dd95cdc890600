// RUN: %check_port

#define EACH(i) for (int i = 0; i < 4; ++i)
__global__ void k(int *x) {
#pragma unroll
  int n = 0;
#pragma unroll 4
  for (; n < 4; ++n) x[n] = n;
#pragma unroll
  EACH(i) x[i]++;
}
// CHECK: __global__ void k(int *x) {
// CHECK-NEXT: int n = 0;
// CHECK-NEXT: #pragma unroll 4
// CHECK: #pragma unroll
// CHECK-NEXT: EACH(i) x[i]++;

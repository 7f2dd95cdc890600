// RUN: %check_port

//--- kernel.cu
#define LOCAL register float
__global__ void k(register int n) { register int lane = threadIdx.x; LOCAL x; }
// CHECK: #define LOCAL float
// CHECK-NEXT: __global__ void k(int n) { int lane = threadIdx.x; LOCAL x; }

//--- host.c
int twice(register int n) { return 2 * n; }

// RUN: %check_port

//--- array.cu
__global__ void k(float *x) {
  extern __shared__ float tile[64];
  __shared__ float fixed[64];
  *x = tile[1] + fixed[1];
}
// CHECK: extern __shared__ float tile[];
// CHECK-NEXT: __shared__ float fixed[64];

//--- pointer.cu
extern __shared__ float *tile; // EXPECT: error extern-shared: only as an array
// CHECK: #include <hip/hip_runtime.h>

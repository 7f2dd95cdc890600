// RUN: %check_port

//--- managed.cu
__managed__ int top;
__global__ void k() { atomicAdd(&top, 1); }
__global__ void m() { atomicMax(&top, 1); } // EXPECT: warning managed-atomic: 'atomicMax_system'
// CHECK: #include <hip/hip_runtime.h>

//--- plain.cu
__global__ void m(int *top) { atomicMax(top, 1); }
// CHECK: #include <hip/hip_runtime.h>

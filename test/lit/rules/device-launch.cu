// RUN: %check_port


//--- checks.cuh
__device__ inline void check(cudaError_t code) { // EXPECT: warning unportable-helper: needs 'cudaGetErrorString'
  printf("%s", cudaGetErrorString(code)); // EXPECT: warning device-launch
}
// CHECK: #if 0 /* not ported: needs cudaGetErrorString */

//--- unchecked.cu
#include "checks.cuh"
// CHECK: #include "checks.cuh"

//--- nested.cu
__global__ void child() {}
__global__ void parent() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, 1); // EXPECT: error device-launch: call 'cudaStreamCreateWithFlags'
  child<<<1, 32, 0, stream>>>(); // EXPECT: error device-launch: launch a kernel
}
void start() { parent<<<1, 1>>>(); cudaDeviceSynchronize(); }
// CHECK: void start() { parent<<<1, 1>>>(); hipDeviceSynchronize(); }

//--- meaning.cu
#include "elsewhere.h"
struct Tree { __device__ void grow(); void plant(); };
namespace host { struct Tree { void grow(); }; }
void Tree::grow() { cudaDeviceSynchronize(); } // EXPECT: error device-launch
void Tree::plant() { cudaDeviceSynchronize(); }
void host::Tree::grow() { cudaDeviceSynchronize(); }
__global__ void k(Other other) {
  auto wait = [] { cudaDeviceSynchronize(); }; // EXPECT: error device-launch
}
// CHECK: #include <hip/hip_runtime.h>

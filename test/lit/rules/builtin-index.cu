// RUN: %check_port

//--- plain.cu
__device__ unsigned flat(uint3 at, dim3 size) { return at.y * size.x + at.x; }
__global__ void k(unsigned *x) {
  const uint3 at = threadIdx;
  dim3 size = blockDim;
  *x = flat(blockIdx, gridDim) + at.x + threadIdx.x;
}
// CHECK: const uint3 at = hipshift::Index(threadIdx);
// CHECK-NEXT: dim3 size = blockDim;
// CHECK-NEXT: *x = flat(hipshift::Index(blockIdx), hipshift::Index(gridDim)) + at.x + threadIdx.x;

//--- meaning.cu
#include "elsewhere.h"
#define FLAT(index) (index.y * 32 + index.x)
__device__ unsigned flat(uint3 at);
__device__ unsigned hidden(uint3 threadIdx) { return flat(threadIdx); }
__global__ void k(unsigned *x) {
  auto at = blockIdx;
  *x = FLAT(threadIdx) + hidden(at);
  Other other = threadIdx;
}
#define UNUSED __global__ void m() { flat(threadIdx); } // EXPECT: warning builtin-index: make_uint3(threadIdx.x
// CHECK: __device__ unsigned hidden(uint3 threadIdx) { return flat(threadIdx); }
// CHECK: auto at = hipshift::Index(blockIdx);
// CHECK-NEXT: *x = FLAT(threadIdx) + hidden(at);
// CHECK-NEXT: Other other = hipshift::Index(threadIdx);
// CHECK: #define UNUSED __global__ void m() { flat(threadIdx); }
// NO-COMPILE: a type comes from a header that is not there

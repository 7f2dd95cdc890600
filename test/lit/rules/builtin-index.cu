// RUN: %check_port

__device__ unsigned flat(uint3 at, dim3 size) { return at.y * size.x + at.x; }
__global__ void k(unsigned *x) {
  const uint3 at = threadIdx;
  dim3 size = blockDim;
  *x = flat(blockIdx, gridDim) + at.x + threadIdx.x;
}
// CHECK: const uint3 at = hipshift::Index(threadIdx);
// CHECK-NEXT: dim3 size = blockDim;
// CHECK-NEXT: *x = flat(hipshift::Index(blockIdx), hipshift::Index(gridDim)) + at.x + threadIdx.x;

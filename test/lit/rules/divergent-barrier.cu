// RUN: %check_port

__global__ void k(int *x, int n) {
  const int warp = threadIdx.x / 32;
  if (warp == 0) {
    x[0] = 1;
    __syncthreads(); // EXPECT: warning divergent-barrier
  } else {
    __syncthreads();
  }
  if (n > 4 && blockIdx.x == 0)
    __syncthreads();
  if (threadIdx.x == 0)
    x[1] = 2;
  __syncthreads();
}
// CHECK: #include <hip/hip_runtime.h>

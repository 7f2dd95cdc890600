// RUN: %check_port

__device__ void lock(int *mutex) {
  while (atomicCAS(mutex, 0, 1) != 0) {} // EXPECT: warning spin-loop
}
__global__ void relay(volatile int *flag) {
  if (threadIdx.x == 32)
    while (*flag == 0) {} // EXPECT: warning spin-loop
  if (threadIdx.x == 0)
    *flag = 1;
}
__device__ void twice(int *at) {
  int seen = *at, old;
  do {
    old = seen;
    seen = atomicCAS(at, old, old * 2);
  } while (seen != old);
}
// CHECK: #include <hip/hip_runtime.h>

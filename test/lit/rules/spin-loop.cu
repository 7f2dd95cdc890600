// RUN: %check_port

//--- plain.cu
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

//--- meaning.cu
#include "elsewhere.h"
using Flag = volatile int;
__global__ void relay(Flag *flag, int *plain, Other other) {
  auto *deduced = flag;
  if (threadIdx.x == 32) {
    while (*deduced == 0) {} // EXPECT: warning spin-loop
    int *flag = plain;
    while (*flag == 0) {}
    while (other.flag == 0) {}
  }
}
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: a type comes from a header that is not there

//--- unknown-type.cu
template <class T> __global__ void any(volatile T *flag) {
  if (threadIdx.x == 0) while (*flag == 0) {} // EXPECT: warning spin-loop
}
__global__ void other(volatile Elsewhere *flag) {
  if (threadIdx.x == 0) while (*flag == 0) {} // EXPECT: warning spin-loop
}
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: a header is missing

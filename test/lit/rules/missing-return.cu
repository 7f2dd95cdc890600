// RUN: %check_port

#define GIVE(x) return x
__device__ int store(int *x) { *x = 1; } // EXPECT: warning missing-return
__device__ int load(int *x) { GIVE(*x); }
template <class T> __device__ void clear(T *x);
template <> __device__ void clear<int>(int *x) { *x = 0; }
// CHECK: #include <hip/hip_runtime.h>

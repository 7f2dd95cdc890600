// RUN: %check_port

//--- plain.cu
#define GIVE(x) return x
__device__ int store(int *x) { *x = 1; } // EXPECT: warning missing-return
__device__ int load(int *x) { GIVE(*x); }
template <class T> __device__ void clear(T *x);
template <> __device__ void clear<int>(int *x) { *x = 0; }
// CHECK: #include <hip/hip_runtime.h>

//--- meaning.cu
#include "elsewhere.h"
using nothing_t = void;
using Count = int;
namespace inner { using Count = void; __device__ Count skip() {} }
__device__ nothing_t skip() {}
__device__ auto deduced() {}
__device__ Other unknown() {}
__device__ Count count() {} // EXPECT: warning missing-return
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: a type comes from a header that is not there

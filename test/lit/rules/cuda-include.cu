// RUN: %check_port

//--- repeats.cu
#include <cstdio>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include "device_launch_parameters.h"
// For the types.
#include "vector_types.h"
#if __has_include(<cuda_runtime.h>)
#define RUNTIME <cuda_runtime.h>
#include RUNTIME
#endif
// CHECK: #include <cstdio>
// CHECK-NEXT: #include <hip/hip_runtime.h>
// CHECK-NEXT: // For the types.
// CHECK-NEXT: #include "hip/hip_runtime_api.h"
// CHECK-NEXT: #if __has_include(<hip/hip_runtime.h>)
// CHECK-NEXT: #define RUNTIME <hip/hip_runtime.h>

//--- include/math_functions.h
inline int twice(int x) { return 2 * x; }
//--- src/vector_types.h
struct Own {};
//--- src/own.cpp
#include <math_functions.h>
#include "vector_types.h"
int four = twice(sizeof(Own) + 1);
// COMPILE: -Iinclude

//--- graphics.cpp
#include <cuda_gl_interop.h>
cudaError_t share(cudaGraphicsResource_t *to, GLuint id) {
  glFinish();
  return cudaGraphicsGLRegisterBuffer(to, id, cudaGraphicsMapFlagsWriteDiscard);
}
// CHECK: #include <hip/hip_runtime.h>
// CHECK-NEXT: #include <GL/gl.h>
// CHECK-NEXT: #include <hip/hip_gl_interop.h>

//--- linkage.h
#ifdef __cplusplus
extern "C" {
#endif
#ifdef WITH_GPU
#include <cuda_runtime_api.h>
int wait(cudaStream_t stream);
#endif
#ifdef __cplusplus
}
#endif
// CHECK: #ifdef WITH_GPU
// CHECK-NEXT: #ifdef __cplusplus
// CHECK-NEXT: extern "C++" {
// CHECK-NEXT: #endif
// CHECK-NEXT: #include <hip/hip_runtime_api.h>
//--- linkage.cpp
#include "linkage.h"
// COMPILE: -DWITH_GPU
//--- linkage.c
#include "linkage.h"
// COMPILE: -DWITH_GPU

//--- api.h
#include <cuda_runtime_api.h>
// CHECK: #include <hip/hip_runtime_api.h>
//--- body.inc
cudaProfilerStop();
// CHECK: #include "hipshift/profiler.h"
// CHECK: hipshift_profilerStop();
//--- nested.cpp
extern "C" {
#include "api.h"
}
void stop() {
#include "body.inc"
}
// CHECK: #include <hip/hip_runtime_api.h>
// CHECK-NEXT: #include "hipshift/profiler.h"
// CHECK-EMPTY:
// CHECK-NEXT: extern "C" {

//--- callbacks.c
#include <cufftXt.h> // EXPECT: error cuda-include: is not valid C
// CHECK: #include <hipfft/hipfftXt.h>

//--- bits.h
#pragma once
#ifdef ON_GPU
__device__ inline int ones(unsigned x) { return __popc(x); }
#endif
// CHECK: #include "hipshift/intrinsics.h"
//--- fields.inc
#include "bits.h"
int first, second;
//--- fields.h
#include "bits.h"
struct Fields {
#include "fields.inc"
};

//--- computed.cpp
#define STD_HEADER(name) <cuda/std/name>
#include STD_HEADER(cstdint)
cuda::std::uint8_t byte;
// CHECK: #define STD_HEADER(name) <name>
// CHECK: std::uint8_t byte;

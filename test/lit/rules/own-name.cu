// RUN: %check_port

//--- pool.h
#pragma once
struct Pool {
  void cudaFree(void *block);
  void drop(void *block);
  int cudaError;
};
namespace counts { extern int cudaMalloc; }
struct Buffer { void *data; };
int cudaMemset(Buffer &buffer, int value);

//--- scopes.cu
#include <cuda_runtime.h>
#include <vector>
#include "pool.h"

void Pool::cudaFree(void *block) { cudaError = ::cudaFree(block); }
// CHECK: void Pool::cudaFree(void *block) { cudaError = ::hipFree(block); }
void Pool::drop(void *block) {
#ifdef _WIN32
  cudaFree(nullptr);
#else
  cudaFree(block);
#endif
}
// CHECK: cudaFree(nullptr);
// CHECK: cudaFree(block);

int use(Pool *pool, Buffer &buffer, std::vector<int> cudaArray) {
  cudaError_t cudaError = cudaMalloc(&buffer.data, cudaArray.size());
  if (cudaError != cudaSuccess) ++counts::cudaMalloc;
  cudaMemset(buffer, pool->cudaError);
  cudaMemset(buffer.data, 0, 1);
  cudaDeviceProp cudaDeviceProp;
  return cudaGetDeviceProperties(&cudaDeviceProp, 0);
}
// CHECK: int use(Pool *pool, Buffer &buffer, std::vector<int> cudaArray) {
// CHECK-NEXT: hipError_t cudaError = hipMalloc(&buffer.data, cudaArray.size());
// CHECK-NEXT: if (cudaError != hipSuccess) ++counts::cudaMalloc;
// CHECK-NEXT: cudaMemset(buffer, pool->cudaError);
// CHECK-NEXT: hipMemset(buffer.data, 0, 1);
// CHECK-NEXT: hipDeviceProp_t cudaDeviceProp;
// CHECK-NEXT: return hipGetDeviceProperties(&cudaDeviceProp, 0);

cudaError outside(cudaArray *array) { return cudaFreeArray(array); }
// CHECK: hipError_t outside(hipArray *array) { return hipFreeArray(array); }

#define UNUSED_CHECK(call) { cudaError_t cudaError = call; if (cudaError) throw cudaError; }
#define PARAMETER(cudaStream_t) (cudaStream_t + 1)
// CHECK: #define UNUSED_CHECK(call) { hipError_t cudaError = call; if (cudaError) throw cudaError; }
// CHECK-NEXT: #define PARAMETER(cudaStream_t) (cudaStream_t + 1)

namespace gpu {
using ::cudaDeviceReset;
enum class Mode { cudaReadModeElementType };
template <class T> int cudaHostRegister(T &owner) { return ::cudaHostRegister(owner.data, 1, 0); }
template <class T> int pin(T &owner) { return cudaHostRegister(owner); }
} // namespace gpu
int reset(Buffer &b) { return gpu::cudaDeviceReset() + gpu::pin(b) + int(gpu::Mode::cudaReadModeElementType); }
// CHECK: using ::hipDeviceReset;
// CHECK-NEXT: enum class Mode { cudaReadModeElementType };
// CHECK-NEXT: template <class T> int cudaHostRegister(T &owner) { return ::hipHostRegister(owner.data, 1, 0); }
// CHECK-NEXT: template <class T> int pin(T &owner) { return cudaHostRegister(owner); }
// CHECK: int reset(Buffer &b) { return gpu::hipDeviceReset() + gpu::pin(b) + int(gpu::Mode::cudaReadModeElementType); }

__device__ unsigned umin(unsigned a, unsigned b, unsigned c) { return a < b ? a : c; }
__global__ void k(unsigned *p) { *p = umin(1, 2, 3); }

//--- members.cpp
#include <cuda_runtime.h>
#include <cstddef>
#include <memory>
struct Options { Options(); int cudaFree; };
Options::Options() : cudaFree(1) {}
std::unique_ptr<void, decltype(&cudaFree)> block(nullptr, cudaFree);
int where() {
  goto cudaMalloc;
cudaMalloc:
  return offsetof(Options, cudaFree);
}
// CHECK: Options::Options() : cudaFree(1) {}
// CHECK-NEXT: std::unique_ptr<void, decltype(&hipFree)> block(nullptr, hipFree);
// CHECK: goto cudaMalloc;
// CHECK-NEXT: cudaMalloc:
// CHECK-NEXT: return offsetof(Options, cudaFree);

//--- stand_ins.h
#ifdef WITH_GPU
#include <cuda_runtime_api.h>
#else
typedef int cudaError_t;
#define cudaSuccess 0
inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
#endif
typedef struct CUstream_st *cudaStream_t;
// CHECK: typedef int hipError_t;
// CHECK-NEXT: #define hipSuccess 0
// CHECK-NEXT: inline hipError_t hipDeviceSynchronize() { return hipSuccess; }
// CHECK: typedef struct ihipStream_t *hipStream_t;
//--- stand_ins.cpp
#include "stand_ins.h"
bool wait(cudaStream_t) { return cudaDeviceSynchronize() == cudaSuccess; }
// CHECK: bool wait(hipStream_t) { return hipDeviceSynchronize() == hipSuccess; }
// COMPILE: -DWITH_GPU
// COMPILE:

//--- wrapper.cpp
#include <cuda_runtime.h>
int calls;
#define cudaFree(p) (++calls, cudaFree(p))
#define CUDA_ERROR_UNKNOWN (-1)
int drop(void *p) { return cudaFree(p) ? CUDA_ERROR_UNKNOWN : 0; }
// CHECK: #define hipFree(p) (++calls, hipFree(p))
// CHECK-NEXT: #define CUDA_ERROR_UNKNOWN (-1)
// CHECK-NEXT: int drop(void *p) { return hipFree(p) ? CUDA_ERROR_UNKNOWN : 0; }

//--- loader.c
typedef enum { CUDA_SUCCESS = 0 } CUresult;
CUresult (*cuInit)(unsigned); // EXPECT: warning own-name: declares 'cuInit' itself
#if API >= 3020
#define cuMemFree cuMemFree_v2
#endif
typedef CUresult tcuMemFree(void *);
extern tcuMemFree *cuMemFree;
#define TYPE_OF(name) t##name
TYPE_OF(cuMemFree) *entry;
int start(void) { return cuInit(0) == CUDA_SUCCESS; }

//--- both.cpp
#include <cuda_runtime.h>
#define DROP(p) cudaFree(p) // EXPECT: warning own-name: could be
struct Arena {
  int cudaFree(void *) { return 0; }
  int drop(void *p) { return DROP(p); }
};
int drop(void *p) { return DROP(p); }
// CHECK: #define DROP(p) hipFree(p)

//--- broken.cu
Unknown<Type make(cudaStream_t s) {{{
  Missing::Thing cudaArray = cudaMalloc(s;
  use(cudaArray, thing.cudaFree);
// CHECK: Unknown<Type make(hipStream_t s) {{[{]+}}
// CHECK-NEXT: Missing::Thing cudaArray = hipMalloc(s;
// CHECK-NEXT: use(cudaArray, thing.cudaFree);
// NO-COMPILE: it does not parse

//--- carried/nvtx3/nvToolsExt.h
#ifndef NVTX_VERSION
#define NVTX_VERSION 3
#define NVTX_DECLSPEC static inline
NVTX_DECLSPEC int nvtxRangePushA(const char *message);
NVTX_DECLSPEC int nvtxRangePushW(const wchar_t *message);
#define NVTX_IMPL_GUARD
#include "types.h"
#include "bodies.h"
#endif
//--- carried/nvtx3/types.h
#ifndef NVTX_IMPL_GUARD
#error include nvToolsExt.h
#endif
typedef void (*Marker)(nvtxDomainHandle_t domain);
//--- carried/nvtx3/bodies.h
NVTX_DECLSPEC int nvtxRangePushA(const char *message) { return 0; }
//--- carried/user.h
#include "nvtx3/nvToolsExt.h"
inline int begin(cudaStream_t) { return nvtxRangePushA("step"); }
// CHECK: inline int begin(hipStream_t) { return nvtxRangePushA("step"); }

//--- library/nccl.h.in
#ifndef NCCL_H_
#define NCCL_H_
int ncclAlltoAll(const void *from, void *to);
#endif
//--- library/core/exchange.h
#include <nccl.h>
inline int exchange(void *p) { return ncclAlltoAll(p, p); }

//--- loader_types.h
#ifdef _MSC_VER
typedef unsigned __int32 cuuint32_t;
#endif
typedef enum { NVRTC_SUCCESS } nvrtcResult;
typedef struct _nvrtcProgram *nvrtcProgram;
//--- short_names.h
#ifndef WITH_GPU
typedef uint32_t cuuint32_t;
#endif
cuuint32_t flags;
// CHECK: typedef uint32_t cuuint32_t;
// CHECK: uint32_t flags;

//--- unknown_macro.h
#include <cuda_runtime.h>
#ifdef NEVER_DEFINED
#define EXPORT
#endif
struct Device {
  EXPORT cudaError_t open();
};
// CHECK: EXPORT hipError_t open();
// COMPILE: -DNEVER_DEFINED

//--- parse_errors.cu
#include <cuda_bf16.h>
#include <type_traits>
#include "elsewhere.h"
void check() { cudaError_t cudaError = cudaGetLastError(); }
template <class T> int kind() {
  constexpr bool known = std::is_same_v<T, __nv_bfloat16>;
  constexpr bool unknown = other::is_one_of<T, __nv_bfloat16, int>;
  constexpr bool value = other::has<T, CUDA_R_32F, int>;
  return sizeof(__nv_bfloat16) + CUDA_R_32F;
}
// CHECK: constexpr bool known = std::is_same_v<T, __hip_bfloat16>;
// CHECK-NEXT: constexpr bool unknown = other::is_one_of<T, __hip_bfloat16, int>;
// CHECK-NEXT: constexpr bool value = other::has<T, HIP_R_32F, int>;
// CHECK-NEXT: return sizeof(__hip_bfloat16) + HIP_R_32F;
// NO-COMPILE: a type comes from a header that is not there

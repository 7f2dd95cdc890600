// RUN: %check_port

//--- runtime.cu
#include <cuda_runtime.h>
#include <cuda_profiler_api.h>
// CHECK: #include <hip/hip_runtime.h>
// CHECK-NEXT: #include "hipshift/profiler.h"

// cudaMalloc in a comment, and below in strings.
const char *text = "cudaMalloc", *raw = R"x(cudaFree(")x";
// CHECK: // cudaMalloc in a comment, and below in strings.
// CHECK-NEXT: const char *text = "cudaMalloc", *raw = R"x(cudaFree(")x";

#define TRY(call) do { if ((call) != cudaSuccess) return cudaGetLastError(); } while (0)
// CHECK: #define TRY(call) do { if ((call) != hipSuccess) return hipGetLastError(); } while (0)

auto reserve(void **p) -> cudaError_t {
  TRY(::cudaMalloc(p, 1'024));
  TRY(cudaMemcpy(*p, text, 1, cudaMemcpyKind::cudaMemcpyHostToDevice));
  TRY(cudaDevice\
Synchronize());
  TRY(cudaProfilerStart());
  return cudaThreadSynchronize();
}
// CHECK: auto reserve(void **p) -> hipError_t {
// CHECK-NEXT: TRY(::hipMalloc(p, 1'024));
// CHECK-NEXT: TRY(hipMemcpy(*p, text, 1, hipMemcpyKind::hipMemcpyHostToDevice));
// CHECK-NEXT: TRY(hipDeviceSynchronize());
// CHECK-NEXT: TRY(hipshift::profilerStart());
// CHECK-NEXT: return hipDeviceSynchronize();

void CUDART_CB done(cudaStream_t, cudaError_t, void *);
// CHECK: void done(hipStream_t, hipError_t, void *);

#if 0
Don't mind this (prose about cudaFree.
#error cudaMalloc isn't here
#endif
// CHECK: #error cudaMalloc isn't here

#if !defined(__CUDACC__) || !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__)
#error "a guard was lost"
#endif
// CHECK: #if !defined(__HIPCC__) || !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H) || !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H)

// hipshift: off
#ifdef NEVER
cudaStream_t kept = cudaGraphConditionalHandle();
#endif
/* hipshift: on */
cudaStream_t ported;
// CHECK: cudaStream_t kept = cudaGraphConditionalHandle();
// CHECK: hipStream_t ported;

//--- driver.c
#include <cuda.h>
#include <cudaProfiler.h>
#ifndef __cuda_cuda_h__
#error "a guard was lost"
#endif

CUresult start(CUdeviceptr *block, CUstream *stream, cuuint64_t bytes) {
  int class = 0;
  cuCtxSynchronize();
  cuProfilerStart();
  cuDeviceGetAttribute(&class, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0);
  cuStreamCreate(stream, CU_STREAM_NON_BLOCKING);
  return cuMemAlloc(block, bytes) == CUDA_SUCCESS ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
// CHECK: hipError_t start(hipDeviceptr_t *block, hipStream_t *stream, uint64_t bytes) {
// CHECK: hipDeviceSynchronize();
// CHECK-NEXT: hipshift_profilerStart();
// CHECK-NEXT: hipDeviceGetAttribute(&class, hipDeviceAttributeMultiprocessorCount, 0);
// CHECK-NEXT: hipStreamCreateWithFlags(stream, hipStreamNonBlocking);
// CHECK-NEXT: return hipMalloc(block, bytes) == hipSuccess ? hipSuccess : hipErrorInvalidValue;

//--- numbers.cu
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <math_constants.h>
__global__ void k(cuComplex *z, nv_bfloat16 *b) {
  *b = __float2bfloat16(cuCabsf(cuCmulf(*z, make_cuComplex(CUDART_PI_F, z->y))));
}
// CHECK: __global__ void k(hipComplex *z, __hip_bfloat16 *b) {
// CHECK-NEXT: *b = __float2bfloat16(hipshift::complexAbsf(hipCmulf(*z, make_hipComplex(HIP_PI_F, z->y))));

//--- lone.h
#pragma once
void wait(cudaStream_t stream);
// CHECK: #pragma once
// CHECK-NEXT: void wait(hipStream_t stream);

//--- fragment.inl
  case 1: return cudaFree(p); }
// CHECK: case 1: return hipFree(p); }

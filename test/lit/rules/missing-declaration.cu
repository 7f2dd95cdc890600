// RUN: %check_port

//--- common.h
#pragma once
#include <cuda.h>
#include <cuda_runtime.h>
// CHECK: #include "hipshift/declared_driver.h"
// CHECK: #include "hipshift/declared_runtime.h"
template <class T> struct Placement {
  static constexpr cudaClusterSchedulingPolicy policy = cudaClusterSchedulingPolicySpread;
// CHECK: static constexpr hipshift_cudaClusterSchedulingPolicy policy = hipshift_cudaClusterSchedulingPolicySpread;
  CUtensorMap map;
  CUgreenCtx context;
};
inline const char *describe(enum cudaClusterSchedulingPolicy policy) {
// CHECK: inline const char *describe(hipshift_cudaClusterSchedulingPolicy policy) {
  switch (policy) {
// CHECK-NEXT: switch (policy) {
  case cudaClusterSchedulingPolicy::cudaClusterSchedulingPolicySpread: return "spread";
// CHECK-NEXT: case hipshift_cudaClusterSchedulingPolicySpread: return "spread";
  default: return "other";
  }
}

//--- values.cu
// COMPILE: -Wall -Werror
#include "common.h"
#include <cufft.h>
static_assert(Placement<int>::policy == 1 && sizeof(CUtensorMap) == 128 && alignof(CUtensorMap) >= 64, "");
static_assert(cudaErrorDevicesUnavailable == 46 && cudaSharedmemCarveoutDefault == -1, "");
// cuFFT's number for it is one of hipFFT's own.
static_assert(CUFFT_LICENSE_ERROR != CUFFT_NOT_SUPPORTED && CUFFT_LICENSE_ERROR != CUFFT_NVRTC_FAILURE, "");
__global__ void k() {}
cudaError_t prepare(bool busy) {
  if (busy)
    return cudaError::cudaErrorDevicesUnavailable;
// CHECK: return hipshift_cudaErrorDevicesUnavailable;
  return cudaFuncSetAttribute(k, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
}
bool is_video(cudaChannelFormatDesc format) { return format.f == cudaChannelFormatKindNV12; }
void make_video(cudaChannelFormatDesc &format) {
  format.f = cudaChannelFormatKindNV12; // EXPECT: warning missing-declaration: never reaches a HIP function
}

//--- made.cu
int code(bool busy) {
  switch (busy ? cudaErrorDevicesUnavailable : cudaGetLastError()) {
  case cudaErrorDevicesUnavailable: return 1;
// CHECK: switch (busy ? hipshift_cudaErrorDevicesUnavailable : hipGetLastError()) {
// CHECK-NEXT: case hipshift_cudaErrorDevicesUnavailable: return 1;
  case cudaErrorCdpNotSupported: return 2;
// CHECK-NEXT: #if 0 /* HIP has no such value */
  default: return 0;
  }
}

//--- plain.c
#include <cuda.h>
#ifdef CU_TENSOR_MAP_NUM_QWORDS
// CHECK: #ifdef CU_TENSOR_MAP_NUM_QWORDS
#endif
struct Options { CUjit_target target; enum CUshared_carveout_enum carveout; struct CUtensorMap_st map; };
int is_old(struct Options *options) { return options->target == CU_TARGET_COMPUTE_50; }

//--- needed.cu
#include <cuda.h>
__global__ void k() {}
void use(CUtensorMap map, CUgreenCtx context) {
// CHECK: void use(hipshift_CUtensorMap map, hipshift_CUgreenCtx context) {
  cudaFuncSetAttribute(k, cudaFuncAttributeRequiredClusterWidth, 2); // EXPECT: error unsupported-name: 'cudaFuncAttributeRequiredClusterWidth'
  cuGreenCtxDestroy(context); // EXPECT: error unsupported-name: 'cuGreenCtxDestroy'
  CUtensorMap unfilled; // EXPECT: error unsupported-name: 'CUtensorMap'
  constexpr auto kind = cudaChannelFormatKindNV12; // EXPECT: error unsupported-name: 'cudaChannelFormatKindNV12'
  map.opaque[0] = 0; // EXPECT: error unsupported-name: so its member 'opaque' has none
}

//--- own.cu
enum cudaRoundMode { cudaRoundNearest };
int mode = cudaRoundNearest;
// CHECK: int mode = cudaRoundNearest;

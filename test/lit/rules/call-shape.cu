// RUN: %check_port

//--- fits.cu
#include <cuda.h>
template <class T, int N> __global__ void k(T *) {}

void run(CUcontext *context, cudaEvent_t *event, cudaArray_t *array, float *host) {
  CUctxCreateParams none = {};
  cuCtxCreate(context, 0, 0);
  cuCtxCreate(context, &none, 0, 0);
  cudaEventCreate(event);
  cudaEventCreate(event, cudaEventDisableTiming);
  cudaMalloc3DArray(array, nullptr, make_cudaExtent(1, 2, 3));
  cudaFuncSetCacheConfig(k<float, 2>, cudaFuncCachePreferL1);
  cudaFuncSetCacheConfig((const void *)k<int, 1>, cudaFuncCachePreferL1);
  cudaHostGetDevicePointer(&host, host, 0);
  cudaLaunchCooperativeKernel(k<int, 1>, 1, 1, nullptr);
}
// CHECK: hipshift::CtxCreateParams none = {};
// CHECK-NEXT: hipCtxCreate(context, 0, 0);
// CHECK-NEXT: hipshift::ctxCreate(context, &none, 0, 0);
// CHECK-NEXT: hipEventCreate(event);
// CHECK-NEXT: hipEventCreateWithFlags(event, hipEventDisableTiming);
// CHECK-NEXT: hipMalloc3DArray(array, nullptr, make_hipExtent(1, 2, 3), 0);
// CHECK-NEXT: hipFuncSetCacheConfig((const void *)k<float, 2>, hipFuncCachePreferL1);
// CHECK-NEXT: hipFuncSetCacheConfig((const void *)k<int, 1>, hipFuncCachePreferL1);
// CHECK-NEXT: hipHostGetDevicePointer((void **)&host, host, 0);

//--- managed.cpp
#include <cuda_runtime.h>
void move(void *p, cudaMemLocation where, cudaStream_t stream) {
  cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, where);
  cudaMemPrefetchAsync(p, 8, 0, stream);
  cudaMemPrefetchAsync(p, 8, {cudaMemLocationTypeDevice, 0}, 0);
  cudaMemPrefetchAsync(p, 8, where, 0, stream);
}
// CHECK: hipshift::memAdvise(p, 8, hipMemAdviseSetReadMostly, where);
// CHECK-NEXT: hipshift::memPrefetchAsync(p, 8, 0, stream);
// CHECK-NEXT: hipshift::memPrefetchAsync(p, 8, {hipMemLocationTypeDevice, 0}, 0);
// CHECK-NEXT: hipMemPrefetchAsync_v2(p, 8, where, 0, stream);

//--- managed_by_number.cpp
#include <cuda_runtime.h>
void move(void *p) { cudaMemPrefetchAsync(p, 8, 0, nullptr); }
// CHECK: void move(void *p) { hipMemPrefetchAsync(p, 8, 0, nullptr); }

//--- fits.c
#include <cuda.h>
CUresult start(CUcontext *context) { return cuCtxCreate(context, NULL, 0, 0); }
// CHECK: hipError_t start(hipCtx_t *context) { return hipshift_ctxCreate(context, NULL, 0, 0); }

//--- graphs.cpp
#include <cuda_runtime.h>
void link(cudaGraph_t graph, cudaGraphNode_t *nodes, cudaGraphEdgeData *data, cudaDeviceAttr any, int *n) {
  cudaGraphAddDependencies(graph, nodes, nodes, NULL, 1);
  cudaGraphAddDependencies(graph, nodes, nodes, data, 1); // EXPECT: warning call-shape: have no edge data
  cudaDeviceGetAttribute(n, cudaDevAttrClockRate, 0);
  cudaDeviceGetAttribute(n, cudaDevAttrMaxSurface2DWidth, 0);
  cudaDeviceGetAttribute(n, any, 0);
}
// CHECK: hipGraphAddDependencies(graph, nodes, nodes, 1);
// CHECK-NEXT: hipshift::graphAddDependencies(graph, nodes, nodes, data, 1);
// CHECK-NEXT: hipDeviceGetAttribute(n, hipDeviceAttributeClockRate, 0);
// CHECK-NEXT: hipshift::deviceGetAttribute(n, hipshift::maxSurface2DWidth, 0);
// CHECK-NEXT: hipshift::deviceGetAttribute(n, any, 0);

//--- legacy_blas.cpp
#include <cublas.h>
float run(float *a) {
  cublasInit();
  cublasSgemm('n', 'T', 2, 2, 2, 1, a, 2, a, 2, 0.5, a, 2);
  return cublasSdot(4, a, 1, a, 1);
}
// CHECK: hipshift::blasInit();
// CHECK-NEXT: hipshift::legacyBlas(hipblasSgemm)('n', 'T', 2, 2, 2, 1, a, 2, a, 2, 0.5, a, 2);
// CHECK-NEXT: return hipshift::legacyBlas(hipblasSdot)(4, a, 1, a, 1);

//--- in_macro.cu
#include <cublas_v2.h>
#define MATRICES a, 2, a, 2, one, a, 2
#define ALL stream, flags
void run(cublasHandle_t h, __half *a, const __half *one, cudaEvent_t *stream, int flags) {
  cublasHgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, one, MATRICES);
#ifdef EVENTS
  cudaEventCreate(ALL); // EXPECT: warning call-shape: arguments that come from a macro
#endif
}
// CHECK: hipshift::casting(hipblasHgemm)(h, HIPBLAS_OP_N, HIPBLAS_OP_N, 2, 2, 2, one, MATRICES);

//--- no_overloads.c
#include <cuda_runtime.h>
void pin(void **p) { cudaMallocHost(p, 8); }
// CHECK: void pin(void **p) { hipHostMalloc(p, 8, hipHostMallocDefault); }

//--- misfits.cu
void run(CUcontext *context) {
  cuCtxCreate_v3(context, nullptr, 0, 0, 0); // EXPECT: error call-shape: does not take these 5 arguments
}
// CHECK: hipCtxCreate(context, nullptr, 0, 0, 0);

//--- meaning.cu
#include "elsewhere.h"
void fetch(void *p, int location, Other other) {
  cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, location);
  cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, other.where);
  {
    cudaMemLocation location = {};
    auto deduced = location;
    cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, deduced);
  }
}
// CHECK: hipMemAdvise(p, 4, hipMemAdviseSetReadMostly, location);
// CHECK: hipshift::memAdvise(p, 4, hipMemAdviseSetReadMostly, other.where);
// CHECK: hipshift::memAdvise(p, 4, hipMemAdviseSetReadMostly, deduced);
// NO-COMPILE: a type comes from a header that is not there

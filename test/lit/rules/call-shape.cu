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

//--- fits.c
#include <cuda.h>
CUresult start(CUcontext *context) { return cuCtxCreate(context, NULL, 0, 0); }
// CHECK: hipError_t start(hipCtx_t *context) { return hipshift_ctxCreate(context, NULL, 0, 0); }

//--- misfits.cu
void run(CUcontext *context) {
  cuCtxCreate_v3(context, nullptr, 0, 0, 0); // EXPECT: error call-shape: does not take these 5 arguments
}
// CHECK: hipCtxCreate(context, nullptr, 0, 0, 0);

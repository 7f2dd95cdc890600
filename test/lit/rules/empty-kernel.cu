// RUN: %check_port

//--- kept.cu
__global__ void scale(float *x) {
#if __CUDA_ARCH__ >= 900
  x[threadIdx.x] *= 2;
#endif
}
// CHECK: #if {{.*}}__HIP{{.*}}900{{.*}}
__global__ void both(float *x) {
#if __CUDA_ARCH__ >= 900
  x[0] = 1;
#else
  x[0] = 2;
#endif
}
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 900

//--- lost.cu
__global__ void wait() { // EXPECT: error empty-kernel: needs 'barrier.cluster.arrive'
#if __CUDA_ARCH__ >= 900 // EXPECT: warning version-guard
  asm volatile("barrier.cluster.arrive;"); // EXPECT: warning ptx-unsupported
#endif
}
// CHECK: __global__ void wait() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define HAS_CLUSTERS
#endif
__global__ void arrive() { // EXPECT: error empty-kernel: needs 'barrier.cluster.arrive'
#ifdef HAS_CLUSTERS
  asm volatile("barrier.cluster.arrive;"); // EXPECT: warning ptx-unsupported
#endif
}

//--- shapes.cu
#include <cassert>
__global__ void constant(int *x) {
#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__) >= 900
// CHECK: #if defined(__HIP__) || (defined(__CUDA_ARCH__) && (__CUDA_ARCH__) >= 900)
  x[threadIdx.x] = 1;
#endif
}
__global__ void checked(int *x, int n) {
  const int i = threadIdx.x;
  if (i >= n)
    return;
#if 900 <= __CUDA_ARCH__
// CHECK: #if defined(__HIP__) || (900 <= __CUDA_ARCH__)
  if (!x)
    __trap();
  ++x[i];
#endif
}
__global__ void inverse(int *x) {
#if __CUDA_ARCH__ < 900
// CHECK: #if !defined(__HIP__) && (__CUDA_ARCH__ < 900)
  assert(false);
#else
  *x = 2;
#endif
}
__global__ void early(int *x) {
#if __CUDA_ARCH__ < 860
// CHECK: #if !defined(__HIP__) && (__CUDA_ARCH__ < 860)
  return;
#endif
  *x = 2;
}
__device__ bool is_new() {
#if __CUDA_ARCH__ >= 900
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 900
  return true;
#else
  return false;
#endif
}
__global__ void refuses() {
#if __CUDA_ARCH__ >= 900 // EXPECT: warning version-guard
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 900
  __trap();
#endif
}
__global__ void extra(int *x) {
  *x = 1;
#if __CUDA_ARCH__ >= 900 // EXPECT: warning version-guard
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 900
  x[1] = 1;
#endif
}
__global__ void loud() { // EXPECT: warning empty-kernel: needs 'barrier.cluster.arrive'
#if __CUDA_ARCH__ < 900
  __trap();
#else
  asm volatile("barrier.cluster.arrive;"); // EXPECT: warning ptx-unsupported
#endif
}
__device__ void broadcast(unsigned *to) { // EXPECT: warning empty-kernel: needs 'multimem.st.u32'
#if __CUDA_ARCH__ >= 900 // EXPECT: warning version-guard
  asm volatile("multimem.st.u32 [%0], 1;" ::"l"(to)); // EXPECT: warning ptx-unsupported
#endif
}

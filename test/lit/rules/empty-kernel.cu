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

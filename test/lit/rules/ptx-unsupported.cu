// RUN: %check_port

//--- device.cu
#define OUTPUT(x) "=r"(x)
__device__ void f(unsigned x, unsigned *p) {
  asm volatile("mov.u32 %0, %%smid;" : "=r"(x)); // EXPECT: error ptx-unsupported: 'mov.u32'
// CHECK: asm volatile("mov.u32 %0, %%smid;" : "=r"(x));
  asm("bra done;"); // EXPECT: error ptx-unsupported: 'bra'
  asm("cp.async.bulk.commit_group;"); // EXPECT: error ptx-unsupported: 'cp.async.bulk.commit_group' does not compile for AMD GPUs; copy with
  asm("ldmatrix.sync.aligned.m16n16.x1.trans.b8 {%0}, [%1];" : "=r"(x) : "l"(p)); // EXPECT: error ptx-unsupported: rocWMMA
  asm("mov.u32 %0, 1;" : OUTPUT(x)); // EXPECT: error ptx-unsupported: 'mov.u32' does not compile for AMD GPUs; the preprocessor puts it together
  asm("again: mbarrier.try_wait.b64 p, [%0], 0;" ::"r"(x)); // EXPECT: error ptx-unsupported: mbarrier
  asm("v_mov_b32 %0, 1" : "=v"(x));
  asm volatile("" ::: "memory");
}

// A register does not pass from one function to another, and one that hides another is not shared.
__device__ void declare() { asm(".reg .u32 kept;"); }
__device__ void use(unsigned &a) {
  asm("mov.u32 %0, kept;" : "=r"(a)); // EXPECT: error ptx-unsupported: 'mov.u32'
  asm("{ .reg .u32 t;");
  asm("{ .reg .u32 t;");
  asm("neg.s32 %0, t; }}" : "=r"(a)); // EXPECT: error ptx-unsupported: 'neg.s32'
}

// Earlier ports kept the carry in a variable.
__device__ void low(unsigned &a) { bool ptx_carry; a = hipshift::ptx::add_cc(a, 1u, ptx_carry); }
__device__ void high(unsigned &a) {
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(a)); // EXPECT: error ptx-unsupported: an earlier port
}

__host__ __device__ void opaque(int &x) {
  asm volatile("" : "+r"(x)); // EXPECT: error ptx-unsupported: must be "v"
}
void on_host() { __asm__("pause"); }

//--- cpu.h
static inline void clear(float *p) { __asm__("vmv.v.i v0, 0; vse32.v v0, (%0)" ::"r"(p)); }
static inline void order(void) { __asm__("fence.tso"); }
static inline void twice(void) { __asm__("vadd.f32 q0, q0, q0"); }
#define WAIT() asm("cp.async.bulk.wait_group 0;") // EXPECT: error ptx-unsupported

//--- newer.cuh
#if __CUDA_ARCH__ >= 900 // EXPECT: warning version-guard
#define HAS_SM90
#endif
#ifdef HAS_SM90
#define HAS_GROUP_MMA
#endif
#if 0
#define TRACE
#endif
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 900
//--- group_mma.cuh
#include "newer.cuh"
__device__ inline int step(int x) {
#ifdef HAS_GROUP_MMA
  asm("wgmma.fence.sync.aligned;"); // EXPECT: warning ptx-unsupported: (and 5 more in code that the build leaves out)
  asm("wgmma.commit_group.sync.aligned;");
  asm("wgmma.wait_group.sync.aligned 0;");
  asm("wgmma.wait_group.sync.aligned 1;");
  asm("wgmma.wait_group.sync.aligned 2;");
  asm("wgmma.wait_group.sync.aligned 3;");
  return x;
#else
  return x + 1;
#endif
}
#ifdef TRACE
__device__ void trace(unsigned &x) { asm("mov.u32 %0, %%smid;" : "=r"(x)); } // EXPECT: error ptx-unsupported
#endif

//--- spaced.h
inline void wait() { asm volatile("{ barrier .cluster.wait; }"); } // EXPECT: error ptx-unsupported: 'barrier.cluster.wait'

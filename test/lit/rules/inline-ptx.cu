// RUN: %check_port
// The values that these compute are tested in ../emulated/.
#define XOR3(d, a, b) asm("lop3.b32 %0, %1, %2, 1, 0x96;" : "=r"(d) : "r"(a), "r"(b))
// CHECK: #define XOR3(d, a, b) (d) = hipshift::ptx::lop3<unsigned>((a), (b), 1, 0x96)
#define TWICE(x) asm("add.u32 %0, %0, %0;" : "+r"(x))
// CHECK-NEXT: #define TWICE(x) do { \
// CHECK-NEXT:   auto &ptx_0 = (x); \
// CHECK-NEXT:   ptx_0 = hipshift::ptx::add<unsigned>(ptx_0, ptx_0); \
// CHECK-NEXT: } while (0)

__global__ void plain(unsigned *p, float *x) {
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(p[0]));
// CHECK: p[0] = hipshift::laneid();
  asm("bfe.u32 %0, %1, %2, 4;"
      : "=r"(p[1]) : "r"(__popc(p[2])), "r"(warpSize - 4));
// CHECK-NEXT: p[1] = hipshift::ptx::bfe<unsigned>(hipshift::popc(p[2]), 32 - 4, 4);
  asm("shfl.sync.down.b32 %0, %1, 1, 31, 0xffffffff;" : "=r"(p[2]) : "r"(p[3]));
// CHECK-NEXT: p[2] = hipshift::shfl_down_sync(0xffffffff, p[3], 1);
  asm("ex2.approx.f32 %0, %1;" : "=f"(x[0]) : "f"(x[1]));
// CHECK-NEXT: x[0] = exp2f(x[1]);
  if (p[4])
    asm("{ .reg .pred p;\n\t" // nothing happens for 0
        "setp.ne.u32 p, %1, 0;\n\t"
        "@p st.global.u32 [%0+4], %1; }" ::"l"(p), "r"(p[5]) : "memory");
  else
    TWICE(p[6]);
// CHECK-NEXT: if (p[4])
// CHECK-NEXT:   {
// CHECK-NEXT:     const auto ptx_0 = p;
// CHECK-NEXT:     const auto ptx_1 = p[5];
// CHECK-NEXT:     // nothing happens for 0
// CHECK-NEXT:     bool ptx_p = 0;
// CHECK-NEXT:     ptx_p = hipshift::ptx::ne<unsigned>(ptx_1, 0);
// CHECK-NEXT:     if (ptx_p) hipshift::ptx::st<unsigned>((char *)(ptx_0) + (4), ptx_1);
// CHECK-NEXT:   }
// CHECK-NEXT: else
  XOR3(p[7], p[8], p[9]);
}

__global__ void chain(unsigned *sum, const unsigned *a) {
  asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum[0]) : "r"(a[0]), "r"(a[2]));
  asm volatile("addc.u32 %0, %1, %2;" : "=r"(sum[1]) : "r"(a[1]), "r"(a[3]));
}
// CHECK: __global__ void chain(unsigned *sum, const unsigned *a) {
// CHECK-NEXT: sum[0] = hipshift::ptx::add_cc<unsigned>(a[0], a[2]);
// CHECK-NEXT: sum[1] = hipshift::ptx::addc<unsigned>(a[1], a[3]);

__global__ void scopes(unsigned *p) {
  asm("{ .reg .pred %big;");
#ifdef SIGNED
  asm("setp.gt.s32 %big, %0, 9;" ::"r"(p[0]));
  asm("}");
#else
  asm("setp.gt.u32 %big, %0, 9;" ::"r"(p[0]));
  asm("@%big trap; }");
#endif
}
// CHECK: __global__ void scopes(unsigned *p) {
// CHECK-NEXT: bool ptx_big = 0;
// CHECK-NEXT: #ifdef SIGNED
// CHECK-NEXT: ptx_big = hipshift::ptx::gt<int>(p[0], 9);
// CHECK-NEXT: #else
// CHECK-NEXT: ptx_big = hipshift::ptx::gt<unsigned>(p[0], 9);

template <int N> class __align__(N & 1 ? 8 : 16) Field {
  static __device__ void clear(unsigned &x) {
    asm(".reg .u32 zero;");
    asm("mov.u32 %0, zero;" : "=r"(x));
  }
};
// CHECK: static __device__ void clear(unsigned &x) {
// CHECK-NEXT: unsigned ptx_zero = 0;

__global__ void waits(unsigned *p) {
  asm volatile("{ .reg .pred p; again: ld.acquire.gpu.u32 %0, [%1];" // EXPECT: warning inline-ptx: never ends
               "setp.eq.u32 p, %0, 0; @p bra again; }" : "=r"(p[1]) : "l"(p));
// CHECK: __label__ ptx_again;
// CHECK: if (ptx_p) goto ptx_again;
  asm("not.b32 %1, %1; mov.b32 %0, %1;" : "=r"(p[2]) : "r"(p[3])); // EXPECT: warning inline-ptx: only a copy
  if (threadIdx.x < 128)
    asm volatile("bar.sync 1, 128;"); // EXPECT: warning inline-ptx: two warps run in step
// CHECK: hipshift::barrier_sync_count(1, 128);
  asm volatile("bar.sync 2, 32;");
}

__global__ void opaque(unsigned short h, int r, float f, double d, long long *l) {
  asm volatile("" : "+h"(h), "+r"(r), "+f"(f), "+d"(d), "+l"(l) :: "memory");
// CHECK: asm volatile("" : "+v"(h), "+v"(r), "+v"(f), "+v"(d), "+v"(l) :: "memory");
  l[0] = h + r + f + d;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(l[1])); // EXPECT: warning inline-ptx: the counter
  asm volatile("st.volatile.v2.u32 [%0], {1, 2};" ::"l"(l)); // EXPECT: warning inline-ptx: one by one
}

__global__ void approximations(unsigned *p, unsigned short *h, float *x, double *d) {
  asm("ex2.approx.f16x2 %0, %1; tanh.approx.f16x2 %0, %0;" : "=r"(p[0]) : "r"(p[1]));
  asm("ex2.approx.f16 %0, %1; fma.rn.f16 %0, %0, %0, %1; neg.bf16 %0, %0;" : "=h"(h[0]) : "h"(h[1]));
  asm("lg2.approx.ftz.f32 %0, %1; sin.approx.f32 %0, %0; rsqrt.approx.f32 %0, %0;" : "=f"(x[0]) : "f"(x[1]));
  asm("rsqrt.approx.ftz.f64 %0, %1; min.f64 %0, %0, 0d3FF0000000000000;" : "=d"(d[0]) : "d"(d[1]));
  asm volatile("prefetch.global.L2 [%0]; membar.gl; nanosleep.u32 100; trap;" ::"l"(p));
}

void on_host() { __asm__("pause"); }
// CHECK: void on_host() { __asm__("pause"); }

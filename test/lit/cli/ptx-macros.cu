// RUN: %check_port

//--- words.cuh
#pragma once
#define ADD_FIRST(r, a, b) asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define ADD_LAST(r, a, b) asm volatile("addc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
// CHECK: #define ADD_LAST(r, a, b) (r) = hipshift::ptx::addc<unsigned>((a), (b))
#define SHIFT(r, a, n) asm("shl.b32 %0, %1, " #n ";" : "=r"(r) : "r"(a))
// CHECK-NEXT: #define SHIFT(r, a, n) (r) = hipshift::ptx::shl<unsigned>((a), (n))
#define LOAD(mode, r, p) asm volatile("ld." #mode ".u32 %0, [%1];" : "=r"(r) : "l"(p) : "memory")
// CHECK-NEXT: #define LOAD(mode, r, p) hipshift::ptx::Statement<hipshift::ptx::text_key("ld." #mode ".u32 %0, [%1];", "volatile: =r l")>::run((r), (p))
#define STORE(p, r) asm("st" USERS_MODE ".u32 [%0], %1;" ::"l"(p), "r"(r))

//--- sum.cu
#include "words.cuh"
#define USERS_MODE ".cs"
// CHECK: // ld.global.nc.u32 %0, [%1];
// CHECK-NEXT: template <> struct hipshift::ptx::Statement<0x{{[0-9a-f]+}}> {
// CHECK-NOT: // ld.global.nc
// CHECK: // st.cs.u32 [%0], %1;
namespace app {
__global__ void sum(unsigned *w) {
  ADD_FIRST(w[0], w[0], w[2]);
  ADD_LAST(w[1], w[1], w[3]);
  SHIFT(w[2], w[2], 3);
  LOAD(global.nc, w[4], w + 5);
  LOAD(global.nc, w[6], w + 7);
  STORE(w, 0);
}
}

// A macro that has one value may stand for a part of the text, or for a constraint.
#if defined(_WIN64) || defined(__LP64__)
#define POINTER "l"
#else
#define POINTER "r"
#endif
#define FROM(space) "ld." space
__global__ void load(unsigned *p) {
  asm(FROM("global") ".u32 %0, [%1];" : "=r"(p[1]) : POINTER(p));
// CHECK: p[1] = hipshift::ptx::ld<unsigned>((char *)(p));
}

// Each use has the definition before it.
#define APPLY(x) asm(OPERATION " %0, %0;" : "+r"(x))
#define OPERATION "not.b32"
__global__ void invert(unsigned *p) { APPLY(*p); }
#undef OPERATION
#define OPERATION "brev.b32"
__global__ void reverse(unsigned *p) { APPLY(*p); }

//--- ported_before.cu
#include "ported.cuh"
// CHECK: // neg.s32 %0, %0;
__global__ void negate(int *p) { UNARY(neg, *p); }
//--- ported.cuh
#define UNARY(op, x) hipshift::ptx::Statement<hipshift::ptx::text_key(#op ".s32 %0, %0;", " +r")>::run((x))

//--- optional.cuh
#ifdef USE_PTX // EXPECT: warning portable-branch: other branch
#define READ(name, x) asm("mov.u32 %0, %%" #name ";" : "=r"(x))
#else
#define READ(name, x) x = 0
#endif
// CHECK: #define READ(name, x) x = 0
//--- optional.cu
#include "optional.cuh"
__global__ void k(unsigned *p) { READ(smid, *p); } // EXPECT: warning ptx-unsupported: 'mov.u32'
// CHECK: #include <hip/hip_runtime.h>

//--- cpu.h
#define LOCKED(op, p, x) __asm__("lock; " #op " %1, %0;" : "+m"(*(p)) : "r"(x))
#define ANY(text, x) __asm__(text : "+r"(x))
static inline void add(int *p, int x) { LOCKED(addl, p, x); ANY("negl %0", x); }

//--- unported.cu
#include "cpu.h"
#include "words.cuh"
__device__ void f(unsigned *w) {
  LOAD(param, w[0], w); // EXPECT: error ptx-unsupported: 'ld.param.u32'
  SHIFT(w[1], w[1], %%laneid); // EXPECT: error ptx-unsupported: 'SHIFT'
  ANY("neg.s32 %0, %0;", w[2]); // EXPECT: error ptx-unsupported: 'ANY'
  STORE(w, 0); // EXPECT: error ptx-unsupported: 'STORE'
}
// CHECK: #include <hip/hip_runtime.h>

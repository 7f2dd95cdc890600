// Inline PTX that has no recorded rows. The results follow from the PTX manual.

TEST(values) {
  unsigned short h; unsigned r; u64 l; float f; double d;
  const auto H = hidden<unsigned short>; const auto R = hidden<unsigned>; const auto L = hidden<u64>;
  const auto F = hidden<float>; const auto D = hidden<double>;
  asm("abs.s32 %0, %1;" : "=r"(r) : "r"(R(-5)));
  CLAIM(r == 5);
  asm("neg.s64 %0, %1;" : "=l"(l) : "l"(L(1ull << 63)));
  CLAIM(l == (1ull << 63));
  asm("add.s64 %0, %1, -0x80000000;" : "=l"(l) : "l"(L(0)));
  CLAIM(l == 0xffffffff80000000);
  asm("div.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-7)), "r"(R(2)));
  CLAIM(r == -3u);
  asm("rem.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-7)), "r"(R(2)));
  CLAIM(r == -1u);
  asm("min.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(1)));
  CLAIM(r == -1u);
  asm("min.u32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(1)));
  CLAIM(r == 1);
  asm("mul.wide.u16 %0, %1, %2;" : "=r"(r) : "h"(H(0xffff)), "h"(H(0xffff)));
  CLAIM(r == 0xfffe0001);
  asm("mul24.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0x1800000)), "r"(R(4)));
  CLAIM(r == -512u);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0x80000000)), "r"(R(1)));
  CLAIM(r == 0x80000000);
  asm("shr.s16 %0, %1, %2;" : "=h"(h) : "h"(H(0x8000)), "r"(R(40)));
  CLAIM(h == 0xffff);
  asm("bfind.s64 %0, %1;" : "=r"(r) : "l"(L(~(1ull << 40))));
  CLAIM(r == 40);
  asm("bmsk.clamp.b32 %0, %1, %2;" : "=r"(r) : "r"(R(28)), "r"(R(8)));
  CLAIM(r == 0xf0000000);
  asm("dp2a.hi.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xffff0002)), "r"(R(0x0380ffff)), "r"(R(1)));
  CLAIM(r == 254);
  asm("vadd.u32.u32.s32.sat %0, %1.b1, %2.h0;" : "=r"(r) : "r"(R(0x0500)), "r"(R(0xfff0)));
  CLAIM(r == 0);
  asm("vadd.u32.s32.s32.sat %0.b2, %1, %2, %3;" : "=r"(r) : "r"(R(200)), "r"(R(100)), "r"(R(0x11223344)));
  CLAIM(r == 0x11ff3344);
  asm("vsub.u32.u32.u32 %0.h0, %1, %2, %3;" : "=r"(r) : "r"(R(1)), "r"(R(3)), "r"(R(0x11223344)));
  CLAIM(r == 0x1122fffe);
  asm("vmad.s32.s32.u32 %0, %1.b1, %2.b3, %3;" : "=r"(r) : "r"(R(0xfe00)), "r"(R(0x81000000)), "r"(R(8)));
  CLAIM(r == -250u);
  asm("vmax.s32.s32.s32.min %0, %1, %2, %3;" : "=r"(r) : "r"(R(-3)), "r"(R(-9)), "r"(R(4)));
  CLAIM(r == -3u);
  asm("vsub4.u32.u32.u32.sat %0, %1, %2, %1;" : "=r"(r) : "r"(R(0x01ff0510)), "r"(R(0x02010401)));
  CLAIM(r == 0x00fe010f);
  asm("set.lt.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(0)));
  CLAIM(r == ~0u);
  asm("slct.u32.s32 %0, 7, 9, %1;" : "=r"(r) : "r"(R(-1)));
  CLAIM(r == 9);
  asm("{ .reg .pred p, q; setp.eq.u32 p|q, %1, 0; selp.u32 %0, 1, 2, q; }" : "=r"(r) : "r"(R(3)));
  CLAIM(r == 1);
  asm("{ .reg .pred p<2>; setp.ne.u32 p0, %1, 0; setp.hi.and.u32 p1, %1, 1, !p0; selp.u32 %0, 1, 2, p1; }"
      : "=r"(r) : "r"(R(3)));
  CLAIM(r == 2);
  asm("{ .reg .b32 t; mov.b32 t, %1; { .reg .b32 t; mov.b32 t, 9; } mov.b32 %0, t; }" : "=r"(r) : "r"(R(3)));
  CLAIM(r == 3);
  asm("{ .reg .b8 a, b, c, d; mov.b32 {a, b, c, d}, %1; mov.b32 %0, {d, c, b, a}; }" : "=r"(r) : "r"(R(0x01020384)));
  CLAIM(r == 0x84030201);
  asm("mov.b64 {_, %0}, %1;" : "=r"(r) : "d"(D(-2)));
  CLAIM(r == 0xc0000000);
  asm("mov.b32 %0, 0f40490000;" : "=f"(f));
  CLAIM(f == 3.140625f);
  asm("cvt.s32.s8 %0, %1;" : "=r"(r) : "r"(R(0x180)));
  CLAIM(r == -128u);
  asm("cvt.u64.u32 %0, %1;" : "=l"(l) : "r"(R(-1)));
  CLAIM(l == 0xffffffff);
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(r) : "r"(R(300)));
  CLAIM(r == 255);
  asm("cvt.rmi.s16.f32 %0, %1;" : "=h"(h) : "f"(F(-1e9f)));
  CLAIM(h == 0x8000);
  asm("cvt.rpi.f64.f64 %0, %1;" : "=d"(d) : "d"(D(-1.5)));
  CLAIM(d == -1);
  asm("cvt.rz.f32.u32 %0, %1;" : "=f"(f) : "r"(R(~0u)));
  CLAIM(f == 4294967040.0f);
  asm("cvt.rp.f16.f32 %0, %1;" : "=h"(h) : "f"(F(1.0001f)));
  CLAIM(h == 0x3c01);
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(H(0xc100)));
  CLAIM(f == -2.5f);
  asm("add.ftz.f32 %0, %1, %1;" : "=f"(f) : "f"(F(1e-38f)));
  CLAIM(f == 0);
  asm("mul.rm.sat.f32 %0, %1, 0.5;" : "=f"(f) : "f"(F(3)));
  CLAIM(f == 1);
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(d) : "d"(D(4)));
  CLAIM(d == 0.25);
  asm("{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(F(1e-40f)));
  CLAIM(r == 1);
  asm("sub.f16x2 %0, %1, %2;" : "=r"(r) : "r"(R(0x44004200)), "r"(R(0x3c004400)));
  CLAIM(r == 0x4200bc00);
  asm("mul.rn.f16 %0, %1, %2;" : "=h"(h) : "h"(H(0x4200)), "h"(H(0xc000)));
  CLAIM(h == 0xc600);
  asm("fma.rn.bf16 %0, %1, %2, %3;" : "=h"(h) : "h"(H(0x3f88)), "h"(H(0x3f88)), "h"(H(0x0100)));
  CLAIM(h == 0x3f91);
}

TEST(operands) {
  unsigned a = hidden(1), b = hidden(2);
  asm("mov.u32 %0, %3; mov.u32 %1, %2;" : "=r"(a), "=r"(b) : "r"(a), "r"(b));
  CLAIM(a == 2 && b == 1);
  asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p add.u32 %0, %0, %2; }" : "+r"(a) : "r"(t & 1), "n"(5));
  CLAIM(a == (t & 1 ? 7 : 2));
}

TEST(carries) {
  unsigned words[3] = {~0u, ~0u, 5}, top;
  if (t & 1)
    asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(words[0]));
  else
    asm volatile("add.cc.u32 %0, %0, 0;" : "+r"(words[0]));
  for (int i = 1; i < 3; ++i)
    asm volatile("addc.cc.u32 %0, %0, 0;" : "+r"(words[i]));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(top));
  CLAIM(words[1] == (t & 1 ? 0 : ~0u) && words[2] == 5 + (t & 1) && top == 0);
}

TEST(threads) {
  unsigned r, inside, lane = t % 32;
  asm("mad.lo.u32 %0, %%ctaid.x, %%ntid.x, %%tid.x;" : "=r"(r));
  CLAIM(r == blockIdx.x * 96 + t);
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(r));
  CLAIM(r == ~0u << lane);
  asm("shfl.sync.bfly.b32 %0, %1, 17, 0x1f, -1;" : "=r"(r) : "r"(t));
  CLAIM(r == (t ^ 17));
  asm("shfl.sync.up.b32 %0, %1, 2, 0, -1;" : "=r"(r) : "r"(t));
  CLAIM(r == (lane < 2 ? t : t - 2));
  asm("shfl.sync.idx.b32 %0, %1, 9, 0x181f, -1;" : "=r"(r) : "r"(t));
  CLAIM(r == t / 8 * 8 + 1);
  asm("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, 3, 0x101f, -1; selp.u32 %1, 1, 0, p; }"
      : "=r"(r), "=r"(inside) : "r"(t));
  CLAIM(inside == (t % 16 < 13) && r == t + 3 * inside);
  asm("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.ballot.b32 %0, !p, -1; }" : "=r"(r) : "r"(t));
  CLAIM(r == (t < 32 ? 0 : t < 64 ? 0xffffff00 : ~0u));
  asm("redux.sync.min.s32 %0, %1, -1;" : "=r"(r) : "r"(40 - t));
  CLAIM(r == 9u - t / 32 * 32);
}

TEST(memory) {
  __shared__ float2 slots[96];
  const unsigned start = __cvta_generic_to_shared(slots);
  float x, y;
  asm volatile("st.shared.v2.f32 [%0], {%1, %2};" ::"r"(start + 8 * t), "f"(t + 0.5f), "f"(-1.0f));
  asm volatile("bar.sync 0;");
  asm volatile("ld.shared.v2.f32 {%0, %1}, [%2+760];" : "=f"(x), "=f"(y) : "r"(start - 8 * t));
  CLAIM(x == 95.5f - t && y == -1);

  u64 *own = cells + 2 * t, old;
  int small;
  asm volatile("st.release.gpu.global.u64 [%0], -2;" ::"l"(own) : "memory");
  asm volatile("ld.global.nc.s8 %0, [%1];" : "=r"(small) : "l"(own));
  CLAIM(small == -2);
  asm volatile("atom.global.max.s64 %0, [%1], 7;" : "=l"(old) : "l"(own) : "memory");
  CLAIM(old == -2ull && *own == 7);
  asm volatile("atom.cas.b64 %0, [%1], 7, 3; red.inc.u32 [%1], 3;" : "=l"(old) : "l"(own) : "memory");
  CLAIM(old == 7 && *own == 0);
  asm("add.u64 %0, %0, 8;" : "+l"(own));
  CLAIM(own == cells + 2 * t + 1);
}

#define ADD_FIRST(r, a, b) asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define ADD_NEXT(r, a, b) asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define SUB_FIRST(r, a, b) asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define SUB_LAST(r, a, b) asm volatile("subc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define INCREMENT(w) { ADD_FIRST(w[0], w[0], 1); ADD_NEXT(w[1], w[1], 0); }
TEST(carries_in_macros) {
  unsigned w[3] = {hidden(~0u), hidden(t % 2 ? ~0u : 7u), 4}, r;
  INCREMENT(w)
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(w[2]));
  CLAIM(w[0] == 0 && w[1] == (t % 2 ? 0 : 8) && w[2] == 4 + t % 2);
  SUB_FIRST(r, t % 2, 1);
  SUB_LAST(r, 9, 2);
  CLAIM(r == 6 + t % 2);
}

TEST(packed_comparisons) {
  unsigned r;
  asm("vset4.u32.u32.lt %0, %1, %2, %3;" : "=r"(r) : "r"(hidden(0xff010203u)), "r"(0x01020204), "r"(9));
  CLAIM(r == 0x00010001);
  asm("vset4.s32.s32.lt.add %0, %1, %2, %3;" : "=r"(r) : "r"(hidden(0xff010203u)), "r"(0x01020204), "r"(9));
  CLAIM(r == 12);
  asm("vset2.u32.u32.eq %0, %1, %2, %3;" : "=r"(r) : "r"(hidden(0x00050006u)), "r"(0x00050007), "r"(0));
  CLAIM(r == 0x00010000);
}

TEST(asynchronous_copies) {
  __shared__ uint4 slots[96];
  const unsigned to = __cvta_generic_to_shared(slots + t);
  u64 *from = cells + 2 * t;
  from[0] = 0x2222222211111111 + t;
  from[1] = 0x4444444433333333;
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], %2;" ::"r"(to), "l"(from), "n"(16));
  asm volatile("cp.async.commit_group;");
  asm volatile("cp.async.wait_group %0;" ::"n"(0));
  CLAIM(slots[t].x == 0x11111111 + t && slots[t].w == 0x44444444);
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(to), "l"(from + 1), "r"(hidden(5)));
  asm volatile("cp.async.wait_all;");
  CLAIM(slots[t].x == 0x33333333 && slots[t].y == 0x44 && slots[t].z == 0x33333333);
}

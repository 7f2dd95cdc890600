// Carries, against arithmetic in 128 bits. Each thread has other values, and so other carries.
using u128 = unsigned __int128;
__device__ u128 sample(int t, int salt) {
  const u128 mixed = (u128(0x9e3779b97f4a7c15) << 64 | 0xd1b54a32d192ed03) * (2 * t + salt);
  return t % 4 == 0 ? ~u128(0) - salt % 2 : t % 4 == 1 ? u128(salt) << 32 * (t % 3) : mixed;
}

#define WORD(name, instruction) \
  __device__ INLINING unsigned name(unsigned a, unsigned b) { \
    asm volatile(instruction " %0, %0, %1;" : "+r"(a) : "r"(b)); \
    return a; \
  }
#define INLINING __forceinline__
WORD(add_first, "add.cc.u32")
WORD(add_next, "addc.cc.u32")
WORD(add_last, "addc.u32")
#undef INLINING
#define INLINING __noinline__
WORD(sub_first, "sub.cc.u32")
WORD(sub_next, "subc.cc.u32")
WORD(sub_last, "subc.u32")

TEST(carries_between_functions) {
  const u128 a = sample(hidden(t), 1), b = sample(hidden(t), 6);
  u128 sum = 0, rest = 0;
  for (int i = 0; i < hidden(4); ++i)
    sum |= u128((i ? add_next : add_first)(a >> 32 * i, b >> 32 * i)) << 32 * i;
  const unsigned carry = add_last(0, 0), again = add_last(4, 0);
  CLAIM(sum == a + b && carry == (a + b < a) && again == 4 + carry);
  for (int i = 0; i < 4; ++i)
    rest |= u128(i ? sub_next(a >> 32 * i, b >> 32 * i) : sub_first(a, b)) << 32 * i;
  CLAIM(rest == a - b && sub_last(0, 0) == (a < b ? ~0u : 0));
}

// Each thread of each of the largest blocks has a flag of its own.
TEST(places_of_flags) {
  bool are_apart = true;
  for (int width = 1 + t + 96 * blockIdx.x; width <= 1024; width += 192)
    for (int height = 1; width * height <= 1024; ++height) {
      u64 taken[64] = {};
      for (int i = 0; i < 1024 / (width * height) * width * height; ++i) {
        const unsigned place = hipshift::ptx::place_of_flag(i % width, i / width % height, i / width / height);
        are_apart &= place < 4096 && !(taken[place / 64 % 64] >> place % 64 & 1);
        taken[place / 64 % 64] |= 1ull << place % 64;
      }
    }
  CLAIM(are_apart);
}

// ptxas folds these to the same values: a subtraction sets the flag if it does not borrow.
TEST(mixed_chains) {
  sub_first(hidden(5), t % 2 ? 3 : 7);
  CLAIM(add_last(100, 0) == (t % 2 ? 101 : 100));
  add_first(hidden(t % 2 ? ~0u : 3), 5);
  CLAIM(sub_last(300, 0) == (t % 2 ? 300 : 299));
}

__device__ void multiply_add(u64 &low, u64 &high, u64 a, u64 b) {
  asm("mad.lo.cc.u64 %0, %2, %3, %0; madc.hi.cc.u64 %1, %2, %3, %1;" : "+l"(low), "+l"(high) : "l"(a), "l"(b));
}
TEST(wide_products) {
  const u128 start = sample(hidden(t), 2), factors = sample(hidden(t), 3);
  const u128 wanted = start + u128(u64(factors)) * u64(factors >> 64);
  u64 low = start, high = start >> 64;
  multiply_add(low, high, factors, factors >> 64);
  CLAIM((u128(high) << 64 | low) == wanted && add_last(0, 0) == (wanted < start));
}

TEST(shared_registers) {
  unsigned w[2] = {hidden(~0u), 7}, r;
  asm("{ .reg .pred %odd;");
  asm("setp.ne.u32 %odd, %0, 0;" ::"r"(t & 1));
  asm("@%odd add.cc.u32 %0, %0, 1;" : "+r"(w[0]));
  for (int i = 1; i < 2; ++i)
    asm("@%odd addc.u32 %0, %0, 0;" : "+r"(w[i]));
  asm("{ .reg .pred %odd; setp.eq.u32 %odd, 0, 1; }");
  asm("selp.u32 %0, 1, 2, %odd;" : "=r"(r));
  asm("}");
  CLAIM(t & 1 ? w[0] == 0 && w[1] == 8 && r == 1 : w[0] == ~0u && w[1] == 7 && r == 2);
  asm(".reg .u32 square;");
  asm("mul.lo.u32 square, %0, %0;" ::"r"(t));
  asm("add.u32 %0, square, 32-2*(1<<2);" : "=r"(r));
  CLAIM(r == t * t + 24);
}

#define TRIANGLE(sum, n) \
  asm("{ .reg .pred p; mov.u32 %0, 0; setp.eq.u32 p, %1, 0; @p bra DONE_%=;\n" \
      ".reg .u32 i; mov.u32 i, %1;\n" \
      "LOOP_%=:add.u32 %0, %0, i; sub.u32 i, i, 1; setp.ne.u32 p, i, 0; @p bra.uni LOOP_%=;\n" \
      "DONE_%= : }" : "=r"(sum) : "r"(n))
TEST(branches) {
  unsigned first, second, r = 0;
  TRIANGLE(first, t);
  TRIANGLE(second, t % 5);
  CLAIM(first == t * (t + 1) / 2 && second == t % 5 * (t % 5 + 1) / 2);
  cells[t] = 0x500000004;
  asm("{ .reg .pred p; .reg .u32 a, b; setp.lt.u32 p, %1, 40;"
      "{ @p bra skip; ld.v2.u32 {a, b}, [%2]; mad.lo.u32 %0, a, b, %0; skip: }"
      "{ @!p bra skip; add.u32 %0, %0, 1; bra end; skip: } add.u32 %0, %0, 100; end: }"
      : "+r"(r) : "r"(t), "l"(cells + t));
  CLAIM(r == (t < 40 ? 1 : 120));
}

#define QUOTED(x) #x
#define TEXT_OF(x) QUOTED(x)
#define STRIDE 4
#define ROTATE(x, n) asm("shf.l.wrap.b32 %0, %0, %0, " #n ";" : "+r"(x))
#define WORD_AT(r, p, i) asm("ld.u32 %0, [%1 + " #i " * " TEXT_OF(STRIDE) "];" : "=r"(r) : "l"(p))
#define COMBINE(op, type, letter, x, y) asm(#op "." #type " %0, %0, %1;" : "+" #letter(x) : #letter(y))
#define SPECIAL(name) __device__ unsigned read_##name() { unsigned r; asm("mov.u32 %0, %%" #name ";" : "=r"(r)); return r; }
#define EACH_SPECIAL(X) X(laneid) X(lanemask_lt)
EACH_SPECIAL(SPECIAL)
template <int Bits> __device__ unsigned cut(unsigned x) {
  asm("cvt.u32.u%1 %0, %0;" : "+r"(x) : "n"(Bits));
  return x;
}
TEST(composed_statements) {
  unsigned x = hidden(0x80000001u), r;
  float f = t;
  ROTATE(x, 4);
  ROTATE(x, 32 - 1);
  CLAIM(x == 12);
  cells[2 * t + 1] = 0x700000006;
  WORD_AT(r, cells + 2 * t, 3);
  CLAIM(r == 7);
  COMBINE(max, u32, r, x, t);
  COMBINE(xor, b32, r, x, 256);
  COMBINE(mul, f32, f, f, 0.5f);
  CLAIM(x == 256 + (t < 12 ? 12 : t) && f == t / 2.0f);
  CLAIM(read_laneid() == t % 32 && read_lanemask_lt() == (1u << t % 32) - 1);
  CLAIM(cut<8>(hidden(0x12345)) == 0x45 && cut<16>(hidden(0x12345)) == 0x2345);
  asm(
#ifdef SUBTRACT
      "sub.u32 %0, %1, 1;"
#else
      "add.u32 %0, %1, 1;"
#endif
      : "=r"(r) : "r"(t));
  CLAIM(r == t + 1);
}

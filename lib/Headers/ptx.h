/* PTX instructions as functions. `mul.hi.s32 d, a, b` is `d = ptx::mul_hi<int>(a, b)`. Unlike C++,
 * PTX wraps on overflow and shifts by any count. */
#ifndef HIPSHIFT_PTX_H
#define HIPSHIFT_PTX_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE

HIPSHIFT_BEGIN
namespace ptx {

using u64 = unsigned long long;
template <class T> using Unsigned = detail::Unsigned<T>;

/* A type with twice the bits, and the same sign. */
template <class T> struct Twice;
template <> struct Twice<short> : detail::Given<int> {};
template <> struct Twice<unsigned short> : detail::Given<unsigned> {};
template <> struct Twice<int> : detail::Given<long long> {};
template <> struct Twice<unsigned> : detail::Given<u64> {};
template <> struct Twice<long long> : detail::Given<__int128> {};
template <> struct Twice<u64> : detail::Given<unsigned __int128> {};
template <class T> using Wide = typename Twice<T>::Type;

#define HIPSHIFT_OP(Result, name, parameters, ...)                                                 \
  template <class T> __device__ inline Result name parameters { return __VA_ARGS__; }
#define HIPSHIFT_BITS (8 * unsigned(sizeof(T)))

/* A 64-bit operand may be a pointer. */
template <class T> __device__ inline void put(T &operand, u64 value) { operand = (T)value; }

template <class T, class From> __device__ inline T saturate(From a) {
  const T highest = detail::Limits<T>::highest, lowest = detail::Limits<T>::lowest;
  return a > 0 ? (u64(a) > u64(highest) ? highest : T(a))
               : ((long long)a < (long long)lowest ? lowest : T(a));
}

/* Integers. */

HIPSHIFT_OP(T, add, (T a, T b), T(u64(a) + u64(b)))
HIPSHIFT_OP(T, sub, (T a, T b), T(u64(a) - u64(b)))
HIPSHIFT_OP(T, add_sat, (T a, T b), saturate<T>(Wide<T>(a) + b))
HIPSHIFT_OP(T, sub_sat, (T a, T b), saturate<T>(Wide<T>(a) - b))
HIPSHIFT_OP(T, mul_lo, (T a, T b), T(u64(a) * u64(b)))
HIPSHIFT_OP(Wide<T>, mul_wide, (T a, T b), Wide<T>(a) * b)
HIPSHIFT_OP(T, mul_hi, (T a, T b), T(mul_wide(a, b) >> HIPSHIFT_BITS))
HIPSHIFT_OP(T, mad_lo, (T a, T b, T c), add(mul_lo(a, b), c))
HIPSHIFT_OP(T, mad_hi, (T a, T b, T c), add(mul_hi(a, b), c))
HIPSHIFT_OP(T, mad_hi_sat, (T a, T b, T c), add_sat(mul_hi(a, b), c))
HIPSHIFT_OP(Wide<T>, mad_wide, (T a, T b, Wide<T> c), add(mul_wide(a, b), c))
HIPSHIFT_OP(T, low24, (T a), T(unsigned(a) << 8) >> 8)
HIPSHIFT_OP(T, mul24_lo, (T a, T b), mul_lo(low24(a), low24(b)))
HIPSHIFT_OP(T, mul24_hi, (T a, T b), T(mul_wide(low24(a), low24(b)) >> 16))
HIPSHIFT_OP(T, mad24_lo, (T a, T b, T c), add(mul24_lo(a, b), c))
HIPSHIFT_OP(T, mad24_hi, (T a, T b, T c), add(mul24_hi(a, b), c))
HIPSHIFT_OP(T, neg, (T a), sub<T>(0, a))
HIPSHIFT_OP(T, abs, (T a), a < 1 ? neg(a) : a)
HIPSHIFT_OP(T, div, (T a, T b), b == 0 ? T(-1) : T(-1) < 1 && b == T(-1) ? neg(a) : T(a / b))
HIPSHIFT_OP(T, rem, (T a, T b), sub(a, mul_lo(div(a, b), b)))
HIPSHIFT_OP(T, minimum, (T a, T b), b < a ? b : a)
HIPSHIFT_OP(T, maximum, (T a, T b), a < b ? b : a)
HIPSHIFT_OP(T, sad, (T a, T b, T c), add(c, sub(maximum(a, b), minimum(a, b))))

/* With a carry or a borrow in a variable, which those that end in _cc set. ptx_carry.h has them for
 * the thread's own flag. */

#ifdef __NVCC__
__device__ inline unsigned add_word(unsigned a, unsigned b, bool &carry) {
  const u64 total = u64(a) + b + carry;
  return carry = total >> 32, total;
}
__device__ inline unsigned sub_word(unsigned a, unsigned b, bool &borrow) {
  const u64 rest = u64(a) - b - borrow;
  return borrow = rest >> 32, rest;
}
#else
__device__ inline unsigned add_word(unsigned a, unsigned b, bool &carry) {
  unsigned out, total = __builtin_addc(a, b, carry, &out);
  return carry = out, total;
}
__device__ inline unsigned sub_word(unsigned a, unsigned b, bool &borrow) {
  unsigned out, rest = __builtin_subc(a, b, borrow, &out);
  return borrow = out, rest;
}
#endif

/* Word by word, these become the GPU's own instructions with a carry. */
template <class T> __device__ inline T addc_cc(T a, T b, bool &carry) {
  const unsigned low = add_word(a, b, carry);
  return sizeof a == 8 ? u64(add_word(u64(a) >> 32, u64(b) >> 32, carry)) << 32 | low : low;
}
template <class T> __device__ inline T subc_cc(T a, T b, bool &borrow) {
  const unsigned low = sub_word(a, b, borrow);
  return sizeof a == 8 ? u64(sub_word(u64(a) >> 32, u64(b) >> 32, borrow)) << 32 | low : low;
}
HIPSHIFT_OP(T, addc, (T a, T b, bool carry), addc_cc(a, b, carry))
HIPSHIFT_OP(T, subc, (T a, T b, bool borrow), subc_cc(a, b, borrow))
HIPSHIFT_OP(T, add_cc, (T a, T b, bool &carry), addc_cc(a, b, carry = false))
HIPSHIFT_OP(T, sub_cc, (T a, T b, bool &borrow), subc_cc(a, b, borrow = false))
HIPSHIFT_OP(T, mad_lo_cc, (T a, T b, T c, bool &carry), add_cc(mul_lo(a, b), c, carry))
HIPSHIFT_OP(T, mad_hi_cc, (T a, T b, T c, bool &carry), add_cc(mul_hi(a, b), c, carry))
HIPSHIFT_OP(T, madc_lo, (T a, T b, T c, bool carry), addc(mul_lo(a, b), c, carry))
HIPSHIFT_OP(T, madc_hi, (T a, T b, T c, bool carry), addc(mul_hi(a, b), c, carry))
HIPSHIFT_OP(T, madc_lo_cc, (T a, T b, T c, bool &carry), addc_cc(mul_lo(a, b), c, carry))
HIPSHIFT_OP(T, madc_hi_cc, (T a, T b, T c, bool &carry), addc_cc(mul_hi(a, b), c, carry))

/* Bits. */

HIPSHIFT_OP(T, bit_and, (T a, T b), (a & b))
HIPSHIFT_OP(T, bit_or, (T a, T b), (a | b))
HIPSHIFT_OP(T, bit_xor, (T a, T b), (a ^ b))
HIPSHIFT_OP(T, bit_not, (T a), a ^ T(-1))
HIPSHIFT_OP(T, cnot, (T a), !a)
HIPSHIFT_OP(T, shl, (T a, unsigned count), count < HIPSHIFT_BITS ? T(Unsigned<T>(a) << count) : 0)
HIPSHIFT_OP(T, shr, (T a, unsigned count),
            count < HIPSHIFT_BITS ? a >> count : a >> (HIPSHIFT_BITS - 1) >> 1)
HIPSHIFT_OP(unsigned, popc, (T a), sizeof a == 8 ? __popcll(a) : __popc(a))
HIPSHIFT_OP(unsigned, clz, (T a), sizeof a == 8 ? __clzll(a) : __clz(a))
HIPSHIFT_OP(T, brev, (T a), sizeof a == 8 ? __brevll(a) : __brev(a))
HIPSHIFT_OP(unsigned, bfind, (T a), HIPSHIFT_BITS - 1 - clz(a > 0 || a == 0 ? a : T(~a)))
HIPSHIFT_OP(unsigned, bfind_shiftamt, (T a), bfind(a) == ~0u ? ~0u : HIPSHIFT_BITS - 1 - bfind(a))
HIPSHIFT_OP(T, shf_l_wrap, (T a, T b, unsigned count), __funnelshift_l(a, b, count))
HIPSHIFT_OP(T, shf_r_wrap, (T a, T b, unsigned count), __funnelshift_r(a, b, count))
HIPSHIFT_OP(T, shf_l_clamp, (T a, T b, unsigned count), __funnelshift_lc(a, b, count))
HIPSHIFT_OP(T, shf_r_clamp, (T a, T b, unsigned count), __funnelshift_rc(a, b, count))
HIPSHIFT_OP(T, ones, (unsigned count), T(~shl<T>(T(-1), count)))
HIPSHIFT_OP(T, bmsk_clamp, (unsigned first, unsigned count), shl(ones<T>(count), first))
HIPSHIFT_OP(T, bmsk_wrap, (unsigned first, unsigned count), bmsk_clamp<T>(first & 31, count & 31))

template <class T> __device__ inline T bfe(T a, unsigned first, unsigned count) {
  const unsigned spare = HIPSHIFT_BITS - minimum(count & 255, HIPSHIFT_BITS);
  return shr(shl(shr(a, first & 255), spare), spare);
}

template <class T> __device__ inline T bfi(T field, T into, unsigned first, unsigned count) {
  const T mask = bmsk_clamp<T>(first & 255, count & 255);
  return (into & ~mask) | (shl(field, first & 255) & mask);
}

/* The top bit of a selector spreads the sign of its byte. */
template <class T> __device__ inline T prmt(T a, T b, T selectors) {
  T result = 0;
  for (int i = 0; i < 4; ++i, selectors >>= 4) {
    const signed char byte = (u64(b) << 32 | a) >> 8 * (selectors & 7);
    result |= T((selectors & 8 ? byte >> 7 : byte) & 255) << 8 * i;
  }
  return result;
}

template <class T> __device__ inline T lop3(T a, T b, T c, unsigned table) {
  T result = 0;
  for (int row = 0; row < 8; ++row)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

/* Lanes of a word, and the video instructions. Those work on exact values. */

template <class T> __device__ inline T part(u64 whole, int index) {
  return T(whole >> index * HIPSHIFT_BITS);
}
HIPSHIFT_OP(u64, pack, (T low, T high), u64(high) << HIPSHIFT_BITS | low)
HIPSHIFT_OP(u64, pack, (T a, T b, T c, T d), pack(c, d) << 2 * HIPSHIFT_BITS | pack(a, b))

template <class A, class B>
__device__ inline unsigned dot(unsigned a, unsigned b, unsigned sum, int first = 0) {
  for (int i = 0; i < int(4 / sizeof(A)); ++i)
    sum += int(part<A>(a, i)) * int(part<B>(b, first + i));
  return sum;
}

__device__ inline long long vadd(long long a, long long b) { return a + b; }
__device__ inline long long vsub(long long a, long long b) { return a - b; }
__device__ inline long long vabsdiff(long long a, long long b) { return a < b ? b - a : a - b; }
__device__ inline long long vmin(long long a, long long b) { return minimum(a, b); }
__device__ inline long long vmax(long long a, long long b) { return maximum(a, b); }
__device__ inline long long vshl_wrap(long long a, unsigned b) { return shl(a, b & 31); }
__device__ inline long long vshr_wrap(long long a, unsigned b) { return shr(a, b & 31); }
__device__ inline long long vshl_clamp(long long a, unsigned b) { return shl(a, minimum(b, 32u)); }
__device__ inline long long vshr_clamp(long long a, unsigned b) { return shr(a, minimum(b, 32u)); }

/* Floats. The intrinsics with a rounding mode do their arithmetic. */

HIPSHIFT_OP(T, ftz, (T a),
            fabs(a) < (sizeof a == 4 ? 1.17549435e-38f : 2.2250738585072014e-308)
                ? copysign(T(0), a)
                : a)
HIPSHIFT_OP(T, float_min, (T a, T b), a != a || b < a || (a == b && signbit(b)) ? b : a)
HIPSHIFT_OP(T, float_max, (T a, T b), a != a || b > a || (a == b && signbit(a)) ? b : a)
HIPSHIFT_OP(T, float_min_nan, (T a, T b), a != a ? a : b != b ? b : float_min(a, b))
HIPSHIFT_OP(T, float_max_nan, (T a, T b), a != a ? a : b != b ? b : float_max(a, b))
HIPSHIFT_OP(T, float_sat, (T a), a > 0 ? (a < 1 ? a : 1) : 0)
HIPSHIFT_OP(T, sign_onto, (T sign, T magnitude), copysign(magnitude, sign))
HIPSHIFT_OP(bool, is_finite, (T a), isfinite(a))
HIPSHIFT_OP(bool, is_infinite, (T a), isinf(a))
HIPSHIFT_OP(bool, is_number, (T a), a == a)
HIPSHIFT_OP(bool, is_notanumber, (T a), a != a)
HIPSHIFT_OP(bool, is_subnormal, (T a), a != 0 && ftz(a) == 0)
HIPSHIFT_OP(bool, is_normal, (T a), is_finite(a) && !is_subnormal(a)) /* so is zero */

/* Comparisons. Those that end in u are also true for NaN. */

HIPSHIFT_OP(bool, eq, (T a, T b), a == b)
HIPSHIFT_OP(bool, ne, (T a, T b), a < b || b < a)
HIPSHIFT_OP(bool, lt, (T a, T b), a < b)
HIPSHIFT_OP(bool, le, (T a, T b), a <= b)
HIPSHIFT_OP(bool, gt, (T a, T b), a > b)
HIPSHIFT_OP(bool, ge, (T a, T b), a >= b)
HIPSHIFT_OP(bool, equ, (T a, T b), !ne(a, b))
HIPSHIFT_OP(bool, neu, (T a, T b), !eq(a, b))
HIPSHIFT_OP(bool, ltu, (T a, T b), !ge(a, b))
HIPSHIFT_OP(bool, leu, (T a, T b), !gt(a, b))
HIPSHIFT_OP(bool, gtu, (T a, T b), !le(a, b))
HIPSHIFT_OP(bool, geu, (T a, T b), !lt(a, b))
HIPSHIFT_OP(bool, num, (T a, T b), a == a && b == b)
HIPSHIFT_OP(bool, nan, (T a, T b), !num(a, b))

/* The lane that a shuffle reads, or -1 if that is out of range. `control` holds the last lane of a
 * segment and, from bit 8, the mask of the lane bits that number the segments. */
enum Shuffle { up, down, bfly, idx };
__device__ inline int shfl_source(Shuffle mode, int lane, int step, int control) {
  const int segment = control >> 8 & 31, bound = (lane & segment) | (control & 31 & ~segment);
  step &= 31;
  const int source = mode == up     ? lane - step
                     : mode == down ? lane + step
                     : mode == bfly ? lane ^ step
                                    : (lane & segment) | (step & ~segment);
  return (mode == up ? source >= bound : source <= bound) ? source : -1;
}

/* Memory, whatever type the program gave it. Every scope is taken for the whole system. */

template <class T> struct Cell {
  typedef Unsigned<T> __attribute__((may_alias)) Type;
};
HIPSHIFT_OP(T, ld, (const void *at), bits<T>(*(const typename Cell<T>::Type *)at))
HIPSHIFT_OP(void, st, (void *at, T a), void(*(typename Cell<T>::Type *)at = bits<Unsigned<T>>(a)))
HIPSHIFT_OP(T, ld_relaxed, (const void *at), bits<T>(*(const volatile typename Cell<T>::Type *)at))
HIPSHIFT_OP(void, st_relaxed, (void *at, T a),
            void(*(volatile typename Cell<T>::Type *)at = bits<Unsigned<T>>(a)))

__device__ inline void cp_async(void *to, const void *from, unsigned size, unsigned given) {
  detail::copy_and_fill(to, from, size, given);
}

HIPSHIFT_OP(T, atom_add, (void *at, T a), atomicAdd_system((T *)at, a))
HIPSHIFT_OP(T, atom_min, (void *at, T a), atomicMin_system((T *)at, a))
HIPSHIFT_OP(T, atom_max, (void *at, T a), atomicMax_system((T *)at, a))
HIPSHIFT_OP(T, atom_and, (void *at, T a), atomicAnd_system((T *)at, a))
HIPSHIFT_OP(T, atom_or, (void *at, T a), atomicOr_system((T *)at, a))
HIPSHIFT_OP(T, atom_xor, (void *at, T a), atomicXor_system((T *)at, a))
HIPSHIFT_OP(T, atom_exch, (void *at, T a), atomicExch_system((T *)at, a))
HIPSHIFT_OP(T, atom_cas, (void *at, T a, T b), atomicCAS_system((T *)at, a, b))

/* Where the preprocessor puts a statement's text together, the file that expands it defines a
 * Statement for each text that results. If one is undefined, port that file again. */
template <u64 Key> struct Statement;

__host__ __device__ constexpr u64 hashed(const char *text, u64 key) {
#if __cplusplus < 201402L
  return !*text
             ? key
             : hashed(text + 1, *text > ' ' && *text < 127 ? (key ^ *text) * 0x100000001b3 : key);
#else
  for (; *text; ++text)
    if (*text > ' ' && *text < 127)
      key = (key ^ *text) * 0x100000001b3;
  return key;
#endif
}
__host__ __device__ constexpr u64 text_key(const char *text, const char *constraints) {
  return hashed(constraints, hashed(text, 0xcbf29ce484222325));
}

#undef HIPSHIFT_BITS
#undef HIPSHIFT_OP

} // namespace ptx
HIPSHIFT_END
#endif
#endif

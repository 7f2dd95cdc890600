/* The functions on half and bfloat16 that HIP lacks, or that differ from CUDA's: conversions with a
 * rounding mode, comparisons of pairs and of NaN, and saturation. */
#ifndef HIPSHIFT_HALF_MATH_H
#define HIPSHIFT_HALF_MATH_H

#include "convert.h"
#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
#ifdef __NVCC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#endif

HIPSHIFT_BEGIN

#ifdef __NVCC__

#define HIPSHIFT_BOTH(Result, name, ...) HIPSHIFT_FORWARD(name, __##name)
HIPSHIFT_FORWARD(half_tanh, htanh)
HIPSHIFT_FORWARD(half2_tanh, h2tanh)
HIPSHIFT_FORWARD(pair_bfloat16, make_bfloat162)

#else

namespace detail {

struct Half {
  using One = __half;
  using Two = __half2;
  using Number = _Float16;
  __host__ __device__ static float widen(One a) { return bits<_Float16>(a); }
  __host__ __device__ static One nearest(float a) {
    return a != a ? bits<One>(0x7fff) : bits<One>(_Float16(a));
  }
};

struct Bfloat16 {
  using One = __hip_bfloat16;
  using Two = __hip_bfloat162;
  using Number = float;
  __host__ __device__ static float widen(One a) { return bits<float>(bits<unsigned>(a) << 16); }
  __host__ __device__ static One nearest(float a) {
    const unsigned word = bits<unsigned>(a);
    return bits<One>(a != a ? 0x7fffu : (word + 0x7fff + (word >> 16 & 1)) >> 16);
  }
};

/* An inexact result gets an odd last bit, so that rounding it again does no harm. */
template <class T> __host__ __device__ inline float odd(T a) {
  const float nearby = float(a);
  /* An integer's highest value rounds up, to a float that does not convert back. */
  const bool is_beyond = T(0.5) == 0 && nearby >= float(Unsigned<T>(-1) >> (T(-1) < T(1)));
  const int error = is_beyond && sizeof(T) > 2 ? -1 : compare(a, T(nearby));
  return bits<float>(bits<unsigned>(directed<rz>(nearby, error)) | (error != 0));
}

template <class F, Rounding Mode, class T> __host__ __device__ inline typename F::One narrow(T a) {
  const float wide = odd(a);
  const typename F::One nearby = F::nearest(wide);
  return directed<Mode>(nearby, compare(wide, F::widen(nearby)));
}

/* The functions of CUDA's that both formats share, on numbers widened to float. */
template <class F> struct Small : F {
  using One = typename F::One;
  using Two = typename F::Two;
  struct Wide {
    __host__ __device__ Wide(Two a)
        : x(F::widen(bits<One>(a))), y(F::widen(bits<One>(bits<unsigned>(a) >> 16))) {}
    float x, y;
  };

  __host__ __device__ static Two pair(float x, float y) {
    return Two(F::nearest(x), F::nearest(y));
  }
  __host__ __device__ static float sum(typename F::Number a, typename F::Number b) {
#pragma clang fp contract(off)
    return a + b;
  }
  __host__ __device__ static float product(typename F::Number a, typename F::Number b) {
#pragma clang fp contract(off)
    return a * b;
  }
  __host__ __device__ static float fused(float a, float b, float c) {
    const double exact = double(a) * b, total = exact + c;
    const double back = total - exact, error = (exact - (total - back)) + (c - back);
    const bool is_inexact = error < 0 || error > 0;
    return odd(bits<double>(bits<unsigned long long>(directed<rz>(total, compare(error, 0.0))) |
                            is_inexact));
  }
  __host__ __device__ static float clamped(float a) { return a > 0 ? (a < 1 ? a : 1) : 0; }
  __host__ __device__ static float relu(float a) { return a <= 0 ? 0 : a; }
  /* -0 is less than +0. */
  __host__ __device__ static float larger(float a, float b) {
    return a != a || b > a || (a == b && bits<int>(a) < 0) ? b : a;
  }
  __host__ __device__ static float smaller(float a, float b) { return -larger(-a, -b); }
  __host__ __device__ static float or_nan(float a, float b, float c) {
    return a != a ? a : b != b ? b : c;
  }
};

} // namespace detail

/* One overload for each format. The result's type and the expression see it as F. */
#define HIPSHIFT_FORMAT(Format, Result, name, parameters, ...)                                     \
  namespace for_##Format {                                                                         \
    using F = detail::Small<detail::Format>;                                                       \
    HIPSHIFT_PURE(Result, name, parameters, __VA_ARGS__)                                           \
  }                                                                                                \
  using for_##Format::name;
#define HIPSHIFT_BOTH(...) HIPSHIFT_FORMAT(Half, __VA_ARGS__) HIPSHIFT_FORMAT(Bfloat16, __VA_ARGS__)

HIPSHIFT_BOTH(F::One, half_tanh, (F::One a), F::nearest(tanhf(F::widen(a))))
HIPSHIFT_BOTH(F::Two, half2_tanh, (F::Two a), F::pair(tanhf(F::Wide(a).x), tanhf(F::Wide(a).y)))
HIPSHIFT_PURE(__hip_bfloat162, pair_bfloat16, (__hip_bfloat16 x, __hip_bfloat16 y),
              __hip_bfloat162(x, y))

#endif

/* Conversions. */

#define HIPSHIFT_CONVERSION(Format, small, T, name, mode)                                          \
  HIPSHIFT_PURE(detail::Format::One, name##2##small##_##mode, (T a),                               \
                detail::narrow<detail::Format, detail::mode>(a))
#define HIPSHIFT_INTEGER(Format, small, T, name, mode)                                             \
  HIPSHIFT_CONVERSION(Format, small, T, name, mode)                                                \
  HIPSHIFT_PURE(T, small##2##name##_##mode, (detail::Format::One a),                               \
                detail::to_integer<T, detail::mode>(detail::Format::widen(a)))
#define HIPSHIFT_MODE(Format, small, mode)                                                         \
  HIPSHIFT_CONVERSION(Format, small, float, float, mode)                                           \
  HIPSHIFT_INTEGER(Format, small, short, short, mode)                                              \
  HIPSHIFT_INTEGER(Format, small, unsigned short, ushort, mode)                                    \
  HIPSHIFT_INTEGER(Format, small, int, int, mode)                                                  \
  HIPSHIFT_INTEGER(Format, small, unsigned, uint, mode)                                            \
  HIPSHIFT_INTEGER(Format, small, long long, ll, mode)                                             \
  HIPSHIFT_INTEGER(Format, small, unsigned long long, ull, mode)
#define HIPSHIFT_CONVERSIONS(Format, small)                                                        \
  HIPSHIFT_MODE(Format, small, rn)                                                                 \
  HIPSHIFT_MODE(Format, small, rz)                                                                 \
  HIPSHIFT_MODE(Format, small, ru)                                                                 \
  HIPSHIFT_MODE(Format, small, rd)                                                                 \
  HIPSHIFT_PURE(detail::Format::One, double2##small, (double a),                                   \
                detail::narrow<detail::Format, detail::rn>(a))                                     \
  HIPSHIFT_PURE(signed char, small##2char_rz, (detail::Format::One a),                             \
                detail::to_integer<signed char, detail::rz>(detail::Format::widen(a)))             \
  HIPSHIFT_PURE(unsigned char, small##2uchar_rz, (detail::Format::One a),                          \
                detail::to_integer<unsigned char, detail::rz>(detail::Format::widen(a)))
HIPSHIFT_CONVERSIONS(Half, half)
HIPSHIFT_CONVERSIONS(Bfloat16, bfloat16)
#undef HIPSHIFT_CONVERSIONS
#undef HIPSHIFT_MODE
#undef HIPSHIFT_INTEGER
#undef HIPSHIFT_CONVERSION

HIPSHIFT_PURE(__hip_bfloat162, floats2bfloat162_rn, (float x, float y),
              detail::Small<detail::Bfloat16>::pair(x, y))
HIPSHIFT_PURE(__hip_bfloat162, float2bfloat162_rn, (float a), floats2bfloat162_rn(a, a))

/* Comparisons. The name with a u is also true for NaN. */

#define HIPSHIFT_LANE(test, lane)                                                                  \
  [](float a, float b) { return test; }(F::Wide(first).lane, F::Wide(second).lane)
#define HIPSHIFT_TEST(name, test)                                                                  \
  HIPSHIFT_BOTH(F::Two, h##name##2, (F::Two first, F::Two second),                                 \
                F::pair(HIPSHIFT_LANE(test, x), HIPSHIFT_LANE(test, y)))                           \
  HIPSHIFT_BOTH(bool, hb##name##2, (F::Two first, F::Two second),                                  \
                HIPSHIFT_LANE(test, x) && HIPSHIFT_LANE(test, y))                                  \
  HIPSHIFT_BOTH(unsigned, h##name##2_mask, (F::Two first, F::Two second),                          \
                HIPSHIFT_LANE(test, x) * 0xffffu | HIPSHIFT_LANE(test, y) * 0xffff0000u)
#define HIPSHIFT_TESTS(name, test)                                                                 \
  HIPSHIFT_TEST(name, test) HIPSHIFT_TEST(name##u, (test) || a != a || b != b)
HIPSHIFT_TESTS(eq, a == b)
HIPSHIFT_TESTS(ne, a < b || b < a)
HIPSHIFT_TESTS(lt, a < b)
HIPSHIFT_TESTS(le, a <= b)
HIPSHIFT_TESTS(gt, a > b)
HIPSHIFT_TESTS(ge, a >= b)
#undef HIPSHIFT_TESTS
#undef HIPSHIFT_TEST

HIPSHIFT_BOTH(bool, hne, (F::One a, F::One b), __builtin_islessgreater(F::widen(a), F::widen(b)))
HIPSHIFT_BOTH(int, hisinf, (F::One a), __builtin_isinf_sign(F::widen(a)))
HIPSHIFT_BOTH(F::Two, hisnan2, (F::Two a),
              F::pair(__builtin_isnan(F::Wide(a).x), __builtin_isnan(F::Wide(a).y)))

/* Arithmetic, on one number and on a pair. */

#define HIPSHIFT_BINARY(one, two, result)                                                          \
  HIPSHIFT_BOTH(F::One, one, (F::One first, F::One second), F::nearest([](float a, float b) {      \
                  return result;                                                                   \
                }(F::widen(first), F::widen(second))))                                             \
  HIPSHIFT_BOTH(F::Two, two, (F::Two first, F::Two second),                                        \
                F::pair(HIPSHIFT_LANE(result, x), HIPSHIFT_LANE(result, y)))
HIPSHIFT_BINARY(hmax, hmax2, F::larger(a, b))
HIPSHIFT_BINARY(hmin, hmin2, F::smaller(a, b))
HIPSHIFT_BINARY(hmax_nan, hmax2_nan, F::or_nan(a, b, F::larger(a, b)))
HIPSHIFT_BINARY(hmin_nan, hmin2_nan, F::or_nan(a, b, F::smaller(a, b)))
HIPSHIFT_BINARY(hadd_rn, hadd2_rn, F::sum(a, b))
HIPSHIFT_BINARY(hsub_rn, hsub2_rn, F::sum(a, -b))
HIPSHIFT_BINARY(hmul_rn, hmul2_rn, F::product(a, b))
HIPSHIFT_BINARY(hadd_sat, hadd2_sat, F::clamped(a + b))
HIPSHIFT_BINARY(hsub_sat, hsub2_sat, F::clamped(a - b))
HIPSHIFT_BINARY(hmul_sat, hmul2_sat, F::clamped(a *b))
#undef HIPSHIFT_BINARY
#undef HIPSHIFT_LANE

#define HIPSHIFT_FUSED(lane) F::fused(F::Wide(a).lane, F::Wide(b).lane, F::Wide(c).lane)
#define HIPSHIFT_TERNARY(one, two, finish)                                                         \
  HIPSHIFT_BOTH(F::One, one, (F::One a, F::One b, F::One c),                                       \
                F::nearest(finish(F::fused(F::widen(a), F::widen(b), F::widen(c)))))               \
  HIPSHIFT_BOTH(F::Two, two, (F::Two a, F::Two b, F::Two c),                                       \
                F::pair(finish(HIPSHIFT_FUSED(x)), finish(HIPSHIFT_FUSED(y))))
HIPSHIFT_TERNARY(hfma, hfma2, )
HIPSHIFT_TERNARY(hfma_sat, hfma2_sat, F::clamped)
HIPSHIFT_TERNARY(hfma_relu, hfma2_relu, F::relu)
#undef HIPSHIFT_TERNARY
#undef HIPSHIFT_FUSED

/* A complex a * b + c, in two fused steps for each part. */
#define HIPSHIFT_STEP(x, y, sum) F::widen(F::nearest(F::fused(F::Wide(a).x, F::Wide(b).y, sum)))
HIPSHIFT_BOTH(F::Two, hcmadd, (F::Two a, F::Two b, F::Two c),
              F::pair(F::fused(-F::Wide(a).y, F::Wide(b).y, HIPSHIFT_STEP(x, x, F::Wide(c).x)),
                      F::fused(F::Wide(a).y, F::Wide(b).x, HIPSHIFT_STEP(x, y, F::Wide(c).y))))
#undef HIPSHIFT_STEP
#undef HIPSHIFT_BOTH
#undef HIPSHIFT_FORMAT

HIPSHIFT_END
#endif
#endif

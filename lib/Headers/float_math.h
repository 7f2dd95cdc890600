/* The functions that CUDA adds to the C library: their overloads for float, which HIP would compute
 * in double, and their forms for the host. */
#ifndef HIPSHIFT_FLOAT_MATH_H
#define HIPSHIFT_FLOAT_MATH_H

#include "device.h"

#if defined(__HIPCC__) && !defined(__NVCC__)
#include <math.h>

HIPSHIFT_BEGIN
namespace detail {

template <class T> struct IfFloat {};
template <> struct IfFloat<float> : Given<float> {};

/* hipRTC has no host, and no C library. */
#ifndef __HIPCC_RTC__
constexpr long double pi = 3.14159265358979323846264338327950288L;

/* The argument is reduced exactly, so that whole and half numbers give exact results. */
inline long double sin_of_half_turns(long double a) {
  a = remainderl(a, 2);
  return sinl(pi * (fabsl(a) > 0.5L ? copysignl(1, a) - a : a));
}
inline long double cos_of_half_turns(long double a) {
  return sinl(pi * (0.5L - fabsl(remainderl(a, 2))));
}

/* The x in [0, 28] at which a falling function has the value, by halving. */
template <class Falling> long double solve(Falling function, long double value) {
  long double low = 0, high = 28;
  for (long double middle = 14; middle > low && middle < high; middle = (low + high) / 2)
    (function(middle) > value ? low : high) = middle;
  return low;
}
inline long double inverse_erfc(long double a) {
  if (!(a > 0 && a < 2))
    return a == 0 ? HUGE_VALL : a == 2 ? -HUGE_VALL : NAN;
  const auto function = [](long double x) { return erfcl(x); };
  return a == 1 ? 0 : a < 1 ? solve(function, a) : -solve(function, 2 - a);
}
inline long double inverse_erf(long double a) {
  if (a == 0 || !(fabsl(a) < 0.5L))
    return a == 0 ? a : copysignl(inverse_erfc(1 - fabsl(a)), a);
  return copysignl(solve([](long double x) { return -erfl(x); }, -fabsl(a)), a);
}

/* Where erfc() would underflow, the first terms of its series serve. */
inline long double scaled_erfc(long double a) {
  const long double step = 1 / (2 * a * a);
  return a > 100 ? (1 - step * (1 - 3 * step * (1 - 5 * step))) / (a * sqrtl(pi))
                 : expl(a * a) * erfcl(a);
}
#endif

} // namespace detail
HIPSHIFT_END

/* As templates, these give way to the C library's or the project's, where there are any. */
#ifdef __HIPCC_RTC__
#define HIPSHIFT_HOST_FORMS(...)
#else
#define HIPSHIFT_HOST_FORMS(name, ...)                                                             \
  template <class = void> __host__ inline double name(double given) {                              \
    const long double a = given;                                                                   \
    return double(__VA_ARGS__);                                                                    \
  }                                                                                                \
  template <class = void> __host__ inline float name##f(float a) { return float(name(double(a))); }
#endif
#define HIPSHIFT_FUNCTION(name, ...)                                                               \
  HIPSHIFT_HOST_FORMS(name, __VA_ARGS__)                                                           \
  template <class T, class = typename hipshift::detail::IfFloat<T>::Type>                          \
  __host__ __device__ inline float name(T a) {                                                     \
    return name##f(a);                                                                             \
  }

extern "C++" {
HIPSHIFT_FUNCTION(rsqrt, 1 / sqrtl(a))
HIPSHIFT_FUNCTION(rcbrt, 1 / cbrtl(a))
HIPSHIFT_FUNCTION(sinpi, hipshift::detail::sin_of_half_turns(a))
HIPSHIFT_FUNCTION(cospi, hipshift::detail::cos_of_half_turns(a))
HIPSHIFT_FUNCTION(erfinv, hipshift::detail::inverse_erf(a))
HIPSHIFT_FUNCTION(erfcinv, hipshift::detail::inverse_erfc(a))
HIPSHIFT_FUNCTION(erfcx, hipshift::detail::scaled_erfc(a))
HIPSHIFT_FUNCTION(normcdf, erfcl(-a / sqrtl(2)) / 2)
HIPSHIFT_FUNCTION(normcdfinv, -sqrtl(2) * hipshift::detail::inverse_erfc(2 * a))

template <class T, class = typename hipshift::detail::IfFloat<T>::Type>
__host__ __device__ inline float exp10(T a) {
  return exp10f(a);
}
template <class = void>
__host__ __device__ inline void sincos(float a, float *sine, float *cosine) {
  sincosf(a, sine, cosine);
}
template <class = void>
__host__ __device__ inline void sincospi(float a, float *sine, float *cosine) {
  *sine = sinpif(a), *cosine = cospif(a);
}
#ifndef __HIPCC_RTC__
template <class = void> __host__ inline void sincospif(float a, float *sine, float *cosine) {
  *sine = sinpif(a), *cosine = cospif(a);
}
template <class = void> __host__ inline void sincospi(double a, double *sine, double *cosine) {
  *sine = sinpi(a), *cosine = cospi(a);
}
#endif
}

#undef HIPSHIFT_FUNCTION
#undef HIPSHIFT_HOST_FORMS
#endif
#endif

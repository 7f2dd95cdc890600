/* The Bessel functions that HIP gets wrong on the device. Its jn() is far off wherever the order
 * exceeds the argument. Its yn() overflows to NaN, and so does cyl_bessel_i1() below about -8. */
#ifndef HIPSHIFT_BESSEL_H
#define HIPSHIFT_BESSEL_H

#include "device.h"
#include "prefer.h"

#if defined(__HIPCC__) && !defined(__NVCC__)

HIPSHIFT_BEGIN
namespace detail {

/* The value of order n, from those of the orders 0 and 1. */
template <class T> __device__ inline T bessel_upwards(int n, T x, T lower, T upper) {
  for (int k = 1; k < n && !__builtin_isinf(upper); ++k) {
    const T next = T(2) * k / x * upper - lower;
    lower = upper;
    upper = next;
  }
  return n < 0 ? T(NAN) : n ? upper : lower;
}

/* Going up is stable only as far as |x|. From there each order is a ratio of the one below, and
 * the ratios come from a continued fraction. */
template <class T> __device__ inline T bessel_first_kind(int n, T x, T zeroth, T first) {
  if (n < 2 || !(__builtin_fabs(x) < n))
    return bessel_upwards(n, x, zeroth, first);
  const int stable = int(__builtin_fabs(x));
  T ratio = 0, product = bessel_upwards(stable, x, zeroth, first);
  for (long long k = n + 16LL + int(__builtin_sqrtf(64.f * n)); k > stable; --k) {
    ratio = x / (T(2) * k - x * ratio);
    product *= k <= n ? ratio : 1;
  }
  return product;
}

} // namespace detail
HIPSHIFT_END

#define HIPSHIFT_BESSEL(T, f)                                                                      \
  __device__ inline T jn##f(int n, T x) HIPSHIFT_PREFER {                                          \
    return hipshift::detail::bessel_first_kind(n, x, j0##f(x), j1##f(x));                          \
  }                                                                                                \
  __device__ inline T yn##f(int n, T x) HIPSHIFT_PREFER {                                          \
    return hipshift::detail::bessel_upwards(n, x, y0##f(x), y1##f(x));                             \
  }

extern "C++" {
HIPSHIFT_BESSEL(float, f)
HIPSHIFT_BESSEL(double, )

__device__ inline double cyl_bessel_i1(double x) HIPSHIFT_PREFER {
  return __builtin_copysign(__ocml_i1_f64(__builtin_fabs(x)), x);
}
}

#undef HIPSHIFT_BESSEL
#endif
#endif

/* Conversions to integers, which saturate in CUDA and are undefined out of range in HIP. */
#ifndef HIPSHIFT_CONVERT_H
#define HIPSHIFT_CONVERT_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

#ifndef __NVCC__
namespace detail {

/* NaN gives 0, or the top bit alone if either side has 64 bits. */
template <class To, Rounding Mode, class From> __host__ __device__ inline To to_integer(From a) {
  const From whole = Mode == rn   ? __builtin_elementwise_roundeven(a)
                     : Mode == ru ? __builtin_elementwise_ceil(a)
                     : Mode == rd ? __builtin_elementwise_floor(a)
                                  : __builtin_elementwise_trunc(a);
  const To highest = Limits<To>::highest, lowest = Limits<To>::lowest;
  if (a != a)
    return sizeof(To) == 8 || sizeof(From) == 8 ? To(Unsigned<To>(1) << (8 * sizeof(To) - 1)) : 0;
  return whole >= From(highest) ? highest : whole <= From(lowest) ? lowest : To(whole);
}

} // namespace detail
#endif

#define HIPSHIFT_CONVERSION(From, To, name, mode)                                                  \
  HIPSHIFT_INTRINSIC(To, From##2##name##_##mode, (From a), detail::to_integer<To, detail::mode>(a))
#define HIPSHIFT_MODES(From, To, name)                                                             \
  HIPSHIFT_CONVERSION(From, To, name, rn)                                                          \
  HIPSHIFT_CONVERSION(From, To, name, rz)                                                          \
  HIPSHIFT_CONVERSION(From, To, name, ru)                                                          \
  HIPSHIFT_CONVERSION(From, To, name, rd)
HIPSHIFT_MODES(float, int, int)
HIPSHIFT_MODES(float, unsigned, uint)
HIPSHIFT_MODES(float, long long, ll)
HIPSHIFT_MODES(float, unsigned long long, ull)
HIPSHIFT_MODES(double, int, int)
HIPSHIFT_MODES(double, unsigned, uint)
HIPSHIFT_MODES(double, long long, ll)
HIPSHIFT_MODES(double, unsigned long long, ull)
#undef HIPSHIFT_MODES
#undef HIPSHIFT_CONVERSION

HIPSHIFT_END
#endif
#endif

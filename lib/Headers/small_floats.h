/* The conversions of CUDA's half and bfloat16 that HIP lacks, or does with another result. Each
 * function leaves a value of any other type as it is, so it also serves in a template. Under nvcc
 * they change nothing. */
#ifndef HIPSHIFT_SMALL_FLOATS_H
#define HIPSHIFT_SMALL_FLOATS_H

#include <type_traits>

#if defined(__NVCC__) || defined(__HIPCC__)
#define HIPSHIFT_ANYWHERE __attribute__((host, device)) inline
#else
#define HIPSHIFT_ANYWHERE inline
#endif

extern "C++" {
#ifndef __NVCC__
struct __half;
struct __hip_bfloat16;
#endif

namespace hipshift {
inline namespace HIPSHIFT_ABI {
namespace narrow_float {

template <class T> struct IsSmall : std::false_type {};
template <class T> struct IsBfloat16 : std::false_type {};
#ifndef __NVCC__
template <> struct IsSmall<__half> : std::true_type {};
template <> struct IsSmall<__hip_bfloat16> : std::true_type {};
template <> struct IsBfloat16<__hip_bfloat16> : std::true_type {};
#endif

enum Step { none, widen, round_once, saturate };
template <Step> struct By {};

template <class T>
using IsInteger =
    std::integral_constant<bool, std::is_integral<T>::value && !std::is_same<T, bool>::value>;

template <class To, class From, class Plain = typename std::decay<From>::type>
using Needs =
    By<IsSmall<To>::value && IsSmall<Plain>::value && !std::is_same<To, Plain>::value ? widen
       : IsBfloat16<To>::value && IsInteger<Plain>::value && sizeof(Plain) >= 4       ? round_once
       : IsInteger<To>::value && IsSmall<Plain>::value                                ? saturate
                                                                                      : none>;

template <class To, class T> HIPSHIFT_ANYWHERE constexpr T &&convert(T &&a, By<none>) {
  return static_cast<T &&>(a);
}

/* A float holds each half and each bfloat16 exactly. */
template <class To, class T> HIPSHIFT_ANYWHERE float convert(T a, By<widen>) { return a; }

/* The bits that a float has no room for become one odd bit, so that the number is rounded once. */
template <class To, class T> HIPSHIFT_ANYWHERE float convert(T a, By<round_once>) {
  using Bits = typename std::make_unsigned<T>::type;
  const Bits size = a > 0 ? Bits(a) : 0 - Bits(a);
  const int spare = size >> 24 ? 40 - __builtin_clzll(size) : 0;
  const Bits lost = size & ((Bits(1) << spare) - 1);
  const float kept = float((size - lost) | Bits(lost != 0) << spare);
  return a > 0 || !size ? kept : -kept;
}

/* NaN gives 0, or the top bit alone if there are 64. */
template <class To, class T> HIPSHIFT_ANYWHERE To convert(T given, By<saturate>) {
  const float a = given;
  const To highest = To(~0ull >> (64 - 8 * sizeof(To) + std::is_signed<To>::value));
  const To lowest = To(~highest);
  if (a != a)
    return sizeof(To) == 8 ? To(1ull << 63) : To(0);
  return a >= float(highest) ? highest : a <= float(lowest) ? lowest : To(a);
}

} // namespace narrow_float

/* The value as something that HIP converts to `To`, with CUDA's result. */
template <class To, class From, class Plain = typename std::remove_cv<To>::type>
HIPSHIFT_ANYWHERE constexpr auto convertible_to(From &&a)
    -> decltype(narrow_float::convert<Plain>(static_cast<From &&>(a),
                                             narrow_float::Needs<Plain, From>())) {
  return narrow_float::convert<Plain>(static_cast<From &&>(a), narrow_float::Needs<Plain, From>());
}

/* `to = {x, y}`, which fits several of the assignments of HIP's pairs. */
template <class T> HIPSHIFT_ANYWHERE T &assign(T &to, typename std::remove_cv<T>::type value) {
  return to = value;
}

/* The first member of Clang's __half_raw is a number, where CUDA's is the bits; and its __half2_raw
 * is made of two of those. */
#if defined(__clang__) && defined(__HIP__)
HIPSHIFT_ANYWHERE constexpr _Float16 half_bits(unsigned short bits) {
  return __builtin_bit_cast(_Float16, bits);
}
template <class Raw> HIPSHIFT_ANYWHERE auto bits_of(Raw &&part) -> decltype((part.x)) {
  return part.x;
}
#else
HIPSHIFT_ANYWHERE constexpr unsigned short half_bits(unsigned short bits) { return bits; }
template <class Bits> HIPSHIFT_ANYWHERE Bits &bits_of(Bits &part) { return part; }
#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#undef HIPSHIFT_ANYWHERE
#endif

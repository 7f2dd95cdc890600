// The conversions and operators of half, bfloat16 and the 8-bit floats.

#include "checks.h"
#include "comparisons.h"
#include <cuda_fp8.h>

BOTH Word bytes(unsigned codes, unsigned highest) {
  Word result = 0;
  for (int shift = 24; shift >= 0; shift -= 8)
    result = result << 8 | unless_nan(codes >> shift, 0x7f, highest);
  return result;
}
BOTH Word e4m3(unsigned codes) { return bytes(codes, 0x7e); }
BOTH Word e5m2(unsigned codes) { return bytes(codes, 0x7c); }

CHECK(layouts, layout<__half>() | layout<__half2>() << 8 | layout<__nv_bfloat16>() << 16 |
                   layout<__nv_bfloat162>() << 24 | layout<__nv_fp8_e4m3>() << 32 |
                   layout<__nv_fp8x2_e5m2>() << 40 | layout<__nv_fp8x4_e4m3>() << 48)

template <class To, class From> BOTH To as(From a) { return To(a); }

#define SIXTEEN(in, T)                                                                             \
  CHECK(in##_from_float, T(f32(i)))                                                                \
  CHECK(in##_from_double, T(f64(i)))                                                               \
  CHECK(in##_from_short, T(short(i)))                                                              \
  CHECK(in##_from_ushort, T((unsigned short)i))                                                    \
  CHECK(in##_from_int, as<T>(int(i64(i))))                                                         \
  CHECK(in##_from_unsigned, as<T>(unsigned(i64(i))))                                               \
  CHECK(in##_from_long, as<T>(i64(i)))                                                             \
  CHECK(in##_to_float, float(in(i)))                                                               \
  CHECK(in##_to_bool, bool(in(i)))                                                                 \
  CHECK(in##_to_char, as<signed char>(in(i)))                                                      \
  CHECK(in##_to_uchar, as<unsigned char>(in(i)))                                                   \
  CHECK(in##_to_short, as<short>(in(i)))                                                           \
  CHECK(in##_to_ushort, as<unsigned short>(in(i)))                                                 \
  CHECK(in##_to_int, as<int>(in(i)))                                                               \
  CHECK(in##_to_unsigned, as<unsigned>(in(i)))                                                     \
  CHECK(in##_to_long, as<long>(in(i)))                                                             \
  CHECK(in##_to_ulong, as<unsigned long long>(in(i)))                                              \
  CHECK(in##_sum, in(i) + in(other(i)))                                                            \
  CHECK(in##_difference, in(i) - in(other(i)))                                                     \
  CHECK(in##_product, in(i) * in(other(i)))                                                        \
  CHECK(in##_quotient, in(i) / in(other(i)))                                                       \
  CHECK(in##_negation, -in(i))                                                                     \
  CHECK(in##_absolute, __habs(in(i)))                                                              \
  CHECK(in##_comparisons, comparisons(in(i), in(other(i))))                                        \
  CHECK(in##_at_most, __hle(in(i), in(other(i))))                                                  \
  CHECK(in##_maximum, __hmax(in(i), in(other(i))))                                                 \
  CHECK(in##_pair_sum, in##x2(i) + in##x2(other(i)))                                               \
  CHECK(in##_pair_product, in##x2(i) * in##x2(other(i)))                                           \
  CHECK(in##_pair_quotient, in##x2(i) / in##x2(other(i)))                                          \
  CHECK(in##_pair_negation, -in##x2(i))                                                            \
  CHECK(in##_pair_comparisons, comparisons(in##x2(i), in##x2(other(i))))
SIXTEEN(f16, __half)
SIXTEEN(b16, __nv_bfloat16)
CHECK(f16_by_function, __float2half(f32(i)))
CHECK(b16_by_function, __float2bfloat16(f32(i)))
CHECK(f16_from_double_by_function, __double2half(f64(i)))
CHECK(b16_from_double_by_function, __double2bfloat16(f64(i)))
CHECK(f16_to_short_by_function, __half2short_rz(f16(i)))
CHECK(b16_to_unsigned_by_function, __bfloat162uint_rz(b16(i)))

#define EIGHT(name, One, Two, Four, Format)                                                        \
  CHECK(name##_from_float, name(One(f32(i)).__x))                                                  \
  CHECK(name##_from_double, name(One(f64(i)).__x))                                                 \
  CHECK(name##_from_half, name(One(f16(i)).__x))                                                   \
  CHECK(name##_from_bfloat16, name(One(b16(i)).__x))                                               \
  CHECK(name##_from_long, name(One(i64(i)).__x))                                                   \
  CHECK(name##_unsaturated, name(__nv_cvt_float_to_fp8(f32(i), __NV_NOSAT, Format)))               \
  CHECK(name##_raw_pair,                                                                           \
        name(__nv_cvt_halfraw2_to_fp8x2(__half2_raw(f16x2(i)), __NV_NOSAT, Format)))               \
  CHECK(name##_to_raw_pair, __half2(__nv_cvt_fp8x2_to_halfraw2(i, Format)))                        \
  CHECK(name##_to_float, float(cast<One>(i)))                                                      \
  CHECK(name##_to_half, static_cast<__half>(cast<One>(i)))                                         \
  CHECK(name##_to_bfloat16, static_cast<__nv_bfloat16>(cast<One>(i)))                              \
  CHECK(name##_to_integers, word((signed char)cast<One>(i)) ^ word(bool(cast<One>(i))) << 9 ^      \
                                word((unsigned short)cast<One>(i)) << 10 ^                         \
                                word(int(cast<One>(i))) << 28)                                     \
  CHECK(name##_to_long, (unsigned long long)cast<One>(i) * 3 + (long long)cast<One>(i))            \
  CHECK(name##_pair, name(Two(make_float2(f32(i), f32(other(i)))).__x))                            \
  CHECK(name##_pair_to_floats, float2(cast<Two>(i)))                                               \
  CHECK(name##_quadruple, name(Four(b16x2(i), b16x2(other(i))).__x))                               \
  CHECK(name##_quadruple_to_floats, float4(cast<Four>(i << 16 | other(i))))
EIGHT(e4m3, __nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
EIGHT(e5m2, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)

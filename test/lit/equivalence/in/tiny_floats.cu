// The conversions of the 4-bit and 6-bit floats.

#include "checks.h"
#include <cuda_fp4.h>

BOTH float2 f32x2(unsigned i) { return make_float2(f32(i), f32(other(i))); }
BOTH double2 f64x2(unsigned i) { return make_double2(f64(i), f64(other(i))); }
BOTH auto mode(unsigned i) { return i & 8 ? cudaRoundZero : cudaRoundNearest; }
BOTH __nv_fp6_interpretation_t kind(unsigned i) { return i % 3 ? __NV_E2M3 : __NV_E3M2; }

#define TYPES(name, One, Two, Four)                                                                \
  CHECK(name##_layouts, layout<One>() | layout<Two>() << 8 | layout<Four>() << 16)                 \
  CHECK(name##_from_float, One(f32(i)).__x)                                                        \
  CHECK(name##_from_others, One(f64(i)).__x | One(f16(i)).__x << 8 | One(b16(i)).__x << 16)        \
  CHECK(name##_from_integers, One(i64(i)).__x | One(short(i)).__x << 8)                            \
  CHECK(name##_to_float, float(cast<One>(i)))                                                      \
  CHECK(name##_to_others, word(static_cast<__half>(cast<One>(i))) << 16 ^                          \
                              word(static_cast<__nv_bfloat16>(cast<One>(i))))                      \
  CHECK(name##_to_integers, word(int(cast<One>(i))) << 9 ^ (unsigned char)cast<One>(i) << 1 ^      \
                                bool(cast<One>(i)))                                                \
  CHECK(name##_pairs, Word(Two(f32x2(i)).__x) << 32 | Word(Two(f64x2(i)).__x) << 16 |              \
                          Two(f16x2(i)).__x)                                                       \
  CHECK(name##_from_pair, word(float2(cast<Two>(i))) ^ word(static_cast<__half2>(cast<Two>(i))))   \
  CHECK(name##_quadruple, Four(b16x2(i), b16x2(other(i))).__x)                                     \
  CHECK(name##_from_quadruple, float4(cast<Four>(i << 16 | other(i))))
TYPES(e2m1, __nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1)
TYPES(e2m3, __nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3)
TYPES(e3m2, __nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2)

CHECK(fp4_functions, __nv_cvt_float_to_fp4(f32(i), __NV_E2M1, mode(i)) << 24 |
                         __nv_cvt_double_to_fp4(f64(i), __NV_E2M1, mode(i)) << 16 |
                         __nv_cvt_halfraw_to_fp4(f16(i), __NV_E2M1, mode(i)) << 8 |
                         __nv_cvt_bfloat16raw_to_fp4(b16(i), __NV_E2M1, mode(i)))
CHECK(fp4_pair_functions, Word(__nv_cvt_float2_to_fp4x2(f32x2(i), __NV_E2M1, mode(i))) << 48 |
                              Word(__nv_cvt_double2_to_fp4x2(f64x2(i), __NV_E2M1, mode(i))) << 32 |
                              Word(__nv_cvt_halfraw2_to_fp4x2(f16x2(i), __NV_E2M1, mode(i))) << 16 |
                              __nv_cvt_bfloat16raw2_to_fp4x2(b16x2(i), __NV_E2M1, mode(i)))
CHECK(fp4_raw, word(__half(__nv_cvt_fp4_to_halfraw(i, __NV_E2M1))) << 32 |
                   word(__half2(__nv_cvt_fp4x2_to_halfraw2(i, __NV_E2M1))))
CHECK(fp6_functions, __nv_cvt_float_to_fp6(f32(i), kind(i), mode(i)) << 24 |
                         __nv_cvt_double_to_fp6(f64(i), kind(i), mode(i)) << 16 |
                         __nv_cvt_halfraw_to_fp6(f16(i), kind(i), mode(i)) << 8 |
                         __nv_cvt_bfloat16raw_to_fp6(b16(i), kind(i), mode(i)))
CHECK(fp6_pair_functions, Word(__nv_cvt_float2_to_fp6x2(f32x2(i), kind(i), mode(i))) << 48 |
                              Word(__nv_cvt_double2_to_fp6x2(f64x2(i), kind(i), mode(i))) << 32 |
                              Word(__nv_cvt_halfraw2_to_fp6x2(f16x2(i), kind(i), mode(i))) << 16 |
                              __nv_cvt_bfloat16raw2_to_fp6x2(b16x2(i), kind(i), mode(i)))
CHECK(fp6_raw, word(__half(__nv_cvt_fp6_to_halfraw(i, kind(i)))) << 32 |
                   word(__half2(__nv_cvt_fp6x2_to_halfraw2(i, kind(i)))))

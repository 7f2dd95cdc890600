/* CUDA's 4-bit and 6-bit floats. HIP's types have the same bits, but its conversions ignore the
 * rounding mode and round a double twice. */
#ifndef HIPSHIFT_TINY_FLOATS_H
#define HIPSHIFT_TINY_FLOATS_H

#include "fp8_types.h"

#if defined(__NVCC__) || defined(__clang__)
#ifdef __NVCC__
#include <cuda_fp4.h>
#else
/* HIP's two headers define the same helpers, in a namespace of this name. */
#pragma push_macro("internal")
#undef internal
#define internal hipshift_fp4_internal
#include <hip/hip_fp4.h>
#undef internal
#define internal hipshift_fp6_internal
#include <hip/hip_fp6.h>
#pragma pop_macro("internal")
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#ifdef __NVCC__

#define HIPSHIFT_TINY_TYPE(name, ...) using name = __nv_##name;
#define HIPSHIFT_TINY_CAST(Result, name, ...)                                                      \
  template <class... Args> __host__ __device__ inline Result name(Args... args) {                  \
    return __nv_##name(args...);                                                                   \
  }

#else

#define HIPSHIFT_TINY_TYPE(name, ...) using name = __VA_ARGS__;
#define HIPSHIFT_TINY_CAST(Result, name, parameters, ...)                                          \
  __host__ __device__ inline Result name parameters { return __VA_ARGS__; }

namespace few_bits {

using eight_bits::cast;

/* These formats have no infinity and no NaN. */
struct Format {
  __host__ __device__ Format(__hip_fp4_interpretation_t)
      : sign(8), fraction(1), bias(1), stride(4) {}
  __host__ __device__ Format(__hip_fp6_interpretation_t kind)
      : sign(32), fraction(kind == __HIP_E2M3 ? 3 : 2), bias(kind == __HIP_E2M3 ? 1 : 3),
        stride(8) {}

  /* `mode` is cudaRoundNearest or cudaRoundZero. NaN becomes the highest number. */
  __host__ __device__ unsigned char encode(float a, int mode) const {
    const unsigned word = cast<unsigned>(a), size = word & 0x7fffffff, dropped = 23 - fraction;
    const float steps = cast<float>(size) * steps_in_one();
    const unsigned half = mode ? 0 : (1u << (dropped - 1)) - 1 + (size >> dropped & 1);
    const unsigned code = size < (128 - bias) << 23
                              ? unsigned(mode ? steps : __builtin_rintf(steps))
                              : (size - ((127 - bias) << 23) + half) >> dropped;
    return (unsigned char)((word >> 31 && a == a ? sign : 0) | (code < sign ? code : sign - 1));
  }
  __host__ __device__ unsigned encode(float x, float y, int mode) const {
    return encode(x, mode) | unsigned(encode(y, mode)) << stride;
  }

  __host__ __device__ float decode(unsigned code) const {
    const unsigned size = code & (sign - 1);
    const float value = size >> fraction
                            ? cast<float>((size << (23 - fraction)) + ((127 - bias) << 23))
                            : float(size) / steps_in_one();
    return code & sign ? -value : value;
  }
  __host__ __device__ unsigned short half(unsigned code) const {
    return eight_bits::cast<unsigned short>(__float2half(decode(code)));
  }
  __host__ __device__ unsigned halves(unsigned codes) const {
    return half(codes) | unsigned(half(codes >> stride)) << 16;
  }

  /* The least number above 0 is one step. */
  __host__ __device__ float steps_in_one() const { return float(1u << (bias - 1 + fraction)); }

  unsigned sign, fraction, bias, stride;
};

/* As eight_bits::Codec. */
template <class Kind, Kind kind, class PairBits, class QuadrupleBits> struct Codec {
  using Pair = PairBits;
  using Quadruple = QuadrupleBits;
  enum { stride = 4 * sizeof(Pair) };
  __host__ __device__ static unsigned char encode(float a) { return Format(kind).encode(a, 0); }
  __host__ __device__ static float decode(unsigned code) { return Format(kind).decode(code); }
};
using e2m1 = Codec<__hip_fp4_interpretation_t, __HIP_E2M1, unsigned char, unsigned short>;
using e2m3 = Codec<__hip_fp6_interpretation_t, __HIP_E2M3, unsigned short, unsigned>;
using e3m2 = Codec<__hip_fp6_interpretation_t, __HIP_E3M2, unsigned short, unsigned>;

} // namespace few_bits
#endif

#define HIPSHIFT_TINY_TYPES(fp, kind)                                                              \
  HIPSHIFT_TINY_TYPE(fp##_##kind, eight_bits::One<few_bits::kind>)                                 \
  HIPSHIFT_TINY_TYPE(fp##x2_##kind, eight_bits::Two<few_bits::kind>)                               \
  HIPSHIFT_TINY_TYPE(fp##x4_##kind, eight_bits::Four<few_bits::kind>)
HIPSHIFT_TINY_TYPES(fp4, e2m1)
HIPSHIFT_TINY_TYPES(fp6, e2m3)
HIPSHIFT_TINY_TYPES(fp6, e3m2)

#define HIPSHIFT_TINY_ENCODE(fp, Result, name, From, ...)                                          \
  HIPSHIFT_TINY_CAST(Result, name, (From a, __hip_##fp##_interpretation_t kind, int mode),         \
                     (Result)(few_bits::Format(kind).encode(__VA_ARGS__, mode)))
#define HIPSHIFT_TINY_FUNCTIONS(fp, Pair)                                                          \
  HIPSHIFT_TINY_ENCODE(fp, unsigned char, cvt_float_to_##fp, float, a)                             \
  HIPSHIFT_TINY_ENCODE(fp, unsigned char, cvt_double_to_##fp, double, eight_bits::to_odd(a))       \
  HIPSHIFT_TINY_ENCODE(fp, unsigned char, cvt_halfraw_to_##fp, __half_raw,                         \
                       eight_bits::from_half(a.x))                                                 \
  HIPSHIFT_TINY_ENCODE(fp, unsigned char, cvt_bfloat16raw_to_##fp, __hip_bfloat16_raw,             \
                       eight_bits::from_bfloat16(a.x))                                             \
  HIPSHIFT_TINY_ENCODE(fp, Pair, cvt_float2_to_##fp##x2, float2, a.x, a.y)                         \
  HIPSHIFT_TINY_ENCODE(fp, Pair, cvt_double2_to_##fp##x2, double2, eight_bits::to_odd(a.x),        \
                       eight_bits::to_odd(a.y))                                                    \
  HIPSHIFT_TINY_ENCODE(fp, Pair, cvt_halfraw2_to_##fp##x2, __half2_raw,                            \
                       eight_bits::from_half(a.x.x), eight_bits::from_half(a.y.x))                 \
  HIPSHIFT_TINY_ENCODE(fp, Pair, cvt_bfloat16raw2_to_##fp##x2, __hip_bfloat162_raw,                \
                       eight_bits::from_bfloat16(a.x), eight_bits::from_bfloat16(a.y))             \
  HIPSHIFT_TINY_CAST(__half_raw, cvt_##fp##_to_halfraw,                                            \
                     (unsigned char a, __hip_##fp##_interpretation_t kind),                        \
                     eight_bits::cast<__half_raw>(few_bits::Format(kind).half(a)))                 \
  HIPSHIFT_TINY_CAST(__half2_raw, cvt_##fp##x2_to_halfraw2,                                        \
                     (Pair a, __hip_##fp##_interpretation_t kind),                                 \
                     eight_bits::cast<__half2_raw>(few_bits::Format(kind).halves(a)))
HIPSHIFT_TINY_FUNCTIONS(fp4, unsigned char)
HIPSHIFT_TINY_FUNCTIONS(fp6, unsigned short)
#undef HIPSHIFT_TINY_FUNCTIONS
#undef HIPSHIFT_TINY_ENCODE
#undef HIPSHIFT_TINY_TYPES
#undef HIPSHIFT_TINY_CAST
#undef HIPSHIFT_TINY_TYPE

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
#endif

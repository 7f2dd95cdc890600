/* CUDA's 8-bit floats. HIP's types have the same bits, but their conversions do not saturate
 * infinity, go wrong for tiny numbers, swap the halves of a quadruple, and are missing on gfx942.
 */
#ifndef HIPSHIFT_FP8_TYPES_H
#define HIPSHIFT_FP8_TYPES_H

/* No other compiler can read HIP's header. */
#if defined(__NVCC__) || defined(__clang__)
#ifdef __NVCC__
#include <cuda_fp8.h>
#else
#include <hip/hip_runtime.h>

#include <hip/hip_fp8.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#ifdef __NVCC__

#define HIPSHIFT_TYPE(name, ...) using name = __nv_##name;
#define HIPSHIFT_CAST(Result, name, ...)                                                           \
  template <class... Args>                                                                         \
  __host__ __device__ inline auto name(Args... args) -> decltype(__nv_##name(args...)) {           \
    return __nv_##name(args...);                                                                   \
  }

#else

#define HIPSHIFT_TYPE(name, ...) using name = eight_bits::__VA_ARGS__;
#define HIPSHIFT_CAST(Result, name, parameters, ...)                                               \
  __host__ __device__ inline Result name parameters { return __VA_ARGS__; }

namespace eight_bits {

using Format = __hip_fp8_interpretation_t;

template <class To, class From> __host__ __device__ inline To cast(From from) {
  static_assert(sizeof(To) == sizeof(From), "only the type changes");
  To to;
  __builtin_memcpy((void *)&to, (const void *)&from, sizeof to);
  return to;
}

/* Rounds to nearest, and a tie to even. */
__host__ __device__ inline unsigned char encode(float a, bool saturates, Format format) {
  const bool is_e4m3 = format == __HIP_E4M3;
#if HIP_FP8_CVT_FAST_PATH && HIP_FP8_TYPE_OCP
  if (saturates) {
    const float limit = is_e4m3 ? 448.f : 57344.f;
    a = a != a ? a : __builtin_amdgcn_fmed3f(a, limit, -limit);
    return is_e4m3 ? __builtin_amdgcn_cvt_pk_fp8_f32(a, a, 0, false)
                   : __builtin_amdgcn_cvt_pk_bf8_f32(a, a, 0, false);
  }
#endif
  const unsigned word = cast<unsigned>(a), size = word & 0x7fffffff;
  const unsigned dropped = is_e4m3 ? 20 : 21, bias = is_e4m3 ? 7 : 15;
  const unsigned highest = is_e4m3 ? 0x7e : 0x7b;
  if (size > 0x7f800000)
    return 0x7f;
  /* Below the least normal number, adding this power of two leaves the result in the last bits. */
  const unsigned power = (128 - bias + dropped) << 23;
  const unsigned code =
      size < (128 - bias) << 23
          ? cast<unsigned>(cast<float>(size) + cast<float>(power)) - power
          : (size - ((127 - bias) << 23) + (1u << (dropped - 1)) - 1 + (size >> dropped & 1)) >>
                dropped;
  return (unsigned char)((word >> 24 & 0x80) | (code > highest ? highest + !saturates : code));
}

/* An inexact float gets an odd last bit, so that the number is rounded only once. */
__host__ __device__ inline float to_odd(double a) {
  const float nearby = float(a);
  const unsigned word = cast<unsigned>(nearby) - (__builtin_fabs(nearby) > __builtin_fabs(a));
  return cast<float>(word | (nearby != a));
}
__host__ __device__ inline unsigned char encode(double a, bool saturates, Format format) {
  return encode(to_odd(a), saturates, format);
}

__host__ __device__ inline float decode(unsigned char code, Format format) {
#if HIP_FP8_CVT_FAST_PATH && HIP_FP8_TYPE_OCP
  return format == __HIP_E4M3 ? __builtin_amdgcn_cvt_f32_fp8(code, 0)
                              : __builtin_amdgcn_cvt_f32_bf8(code, 0);
#else
  /* E5M2 is the upper byte of a half, and E4M3 is one with another bias. */
  const unsigned size = code & 0x7fu;
  if (format != __HIP_E4M3)
    return __half2float(cast<__half>((unsigned short)(code << 8)));
  const unsigned rest = size == 0x7f ? 0x7fff : size << 7;
  return 256 * __half2float(cast<__half>((unsigned short)((code & 0x80u) << 8 | rest)));
#endif
}

template <class T>
__host__ __device__ inline unsigned short encode(T x, T y, bool saturates, Format format) {
  return (unsigned short)(encode(x, saturates, format) | encode(y, saturates, format) << 8);
}

__host__ __device__ inline float from_half(unsigned word) {
  return __half2float(cast<__half>((unsigned short)word));
}
__host__ __device__ inline float from_bfloat16(unsigned word) { return cast<float>(word << 16); }

__host__ __device__ inline unsigned short halves(unsigned word, bool saturates, Format format) {
  return encode(from_half(word), from_half(word >> 16), saturates, format);
}
__host__ __device__ inline unsigned short bfloats(unsigned word, bool saturates, Format format) {
  return encode(from_bfloat16(word), from_bfloat16(word >> 16), saturates, format);
}

__host__ __device__ inline unsigned short to_half(unsigned code, Format format) {
  return eight_bits::cast<unsigned short>(__float2half(decode((unsigned char)code, format)));
}
__host__ __device__ inline unsigned to_halves(unsigned codes, Format format) {
  return to_half(codes, format) | unsigned(to_half(codes >> 8, format)) << 16;
}

/* It saturates. NaN gives 0, or the top bit alone if there are 64. */
template <class T> __host__ __device__ inline T to_integer(float a) {
  const bool is_signed = T(-1) < T(1);
  const T highest = T(~0ull >> (64 - 8 * sizeof(T) + is_signed)), lowest = T(~highest);
  if (a != a)
    return sizeof(T) == 8 ? T(1ull << 63) : T(0);
  return a >= float(highest) ? highest : a <= float(lowest) ? lowest : T(a);
}

/* What the types below know of a format. `stride` is the room for one number, in bits. */
template <Format F> struct Codec {
  using Pair = unsigned short;
  using Quadruple = unsigned;
  enum { stride = 8 };
  __host__ __device__ static unsigned char encode(float a) {
    return eight_bits::encode(a, true, F);
  }
  __host__ __device__ static float decode(unsigned code) {
    return eight_bits::decode((unsigned char)code, F);
  }
};

#define HIPSHIFT_EXPLICIT __host__ __device__ explicit
#define HIPSHIFT_TO(T)                                                                             \
  HIPSHIFT_EXPLICIT operator T() const { return to_integer<T>(F::decode(__x)); }
#define HIPSHIFT_INTEGER(T)                                                                        \
  HIPSHIFT_EXPLICIT One(T a) : One(float(a)) {}                                                    \
  HIPSHIFT_TO(T)

template <class F> struct One {
  unsigned char __x;

  One() = default;
  HIPSHIFT_EXPLICIT One(float a) : __x(F::encode(a)) {}
  HIPSHIFT_EXPLICIT One(double a) : One(to_odd(a)) {}
  HIPSHIFT_EXPLICIT One(__half a) : One(__half2float(a)) {}
  HIPSHIFT_EXPLICIT One(__hip_bfloat16 a) : One(__bfloat162float(a)) {}

  HIPSHIFT_EXPLICIT operator float() const { return F::decode(__x); }
  HIPSHIFT_EXPLICIT operator double() const { return F::decode(__x); }
  HIPSHIFT_EXPLICIT operator __half() const { return __float2half(F::decode(__x)); }
  HIPSHIFT_EXPLICIT operator __hip_bfloat16() const { return __float2bfloat16(F::decode(__x)); }
  HIPSHIFT_EXPLICIT operator bool() const { return F::decode(__x) != 0; }
  HIPSHIFT_TO(char)
  HIPSHIFT_TO(signed char)
  HIPSHIFT_TO(unsigned char)
  HIPSHIFT_INTEGER(short)
  HIPSHIFT_INTEGER(unsigned short)
  HIPSHIFT_INTEGER(int)
  HIPSHIFT_INTEGER(unsigned)
  HIPSHIFT_INTEGER(long)
  HIPSHIFT_INTEGER(unsigned long)
  HIPSHIFT_INTEGER(long long)
  HIPSHIFT_INTEGER(unsigned long long)
};

template <class F> struct Two {
  typename F::Pair __x;

  Two() = default;
  HIPSHIFT_EXPLICIT Two(float2 a)
      : __x(typename F::Pair(F::encode(a.x) | F::encode(a.y) << F::stride)) {}
  HIPSHIFT_EXPLICIT Two(double2 a) : Two(make_float2(to_odd(a.x), to_odd(a.y))) {}
  HIPSHIFT_EXPLICIT Two(__half2 a) : Two(__half22float2(a)) {}
  HIPSHIFT_EXPLICIT Two(__hip_bfloat162 a) : Two(__bfloat1622float2(a)) {}

  HIPSHIFT_EXPLICIT operator __half2() const { return __float22half2_rn(float2(*this)); }
  HIPSHIFT_EXPLICIT operator float2() const {
    return make_float2(F::decode(__x), F::decode(__x >> F::stride));
  }
};

template <class F> struct Four {
  typename F::Quadruple __x;

  Four() = default;
  HIPSHIFT_EXPLICIT Four(float4 a) : __x(join(make_float2(a.x, a.y), make_float2(a.z, a.w))) {}
  HIPSHIFT_EXPLICIT Four(double4 a) : __x(join(make_double2(a.x, a.y), make_double2(a.z, a.w))) {}
  HIPSHIFT_EXPLICIT Four(__half2 low, __half2 high) : __x(join(low, high)) {}
  HIPSHIFT_EXPLICIT Four(__hip_bfloat162 low, __hip_bfloat162 high) : __x(join(low, high)) {}

  HIPSHIFT_EXPLICIT operator float4() const {
    return make_float4(F::decode(__x), F::decode(__x >> F::stride), F::decode(__x >> 2 * F::stride),
                       F::decode(__x >> 3 * F::stride));
  }

private:
  template <class T> __host__ __device__ static typename F::Quadruple join(T low, T high) {
    return typename F::Quadruple(Two<F>(low).__x | unsigned(Two<F>(high).__x) << 2 * F::stride);
  }
};

#undef HIPSHIFT_INTEGER
#undef HIPSHIFT_TO
#undef HIPSHIFT_EXPLICIT

} // namespace eight_bits
#endif

HIPSHIFT_TYPE(fp8_e4m3, One<eight_bits::Codec<__HIP_E4M3>>)
HIPSHIFT_TYPE(fp8_e5m2, One<eight_bits::Codec<__HIP_E5M2>>)
HIPSHIFT_TYPE(fp8x2_e4m3, Two<eight_bits::Codec<__HIP_E4M3>>)
HIPSHIFT_TYPE(fp8x2_e5m2, Two<eight_bits::Codec<__HIP_E5M2>>)
HIPSHIFT_TYPE(fp8x4_e4m3, Four<eight_bits::Codec<__HIP_E4M3>>)
HIPSHIFT_TYPE(fp8x4_e5m2, Four<eight_bits::Codec<__HIP_E5M2>>)

#define HIPSHIFT_ENCODE(Result, name, From, function, ...)                                         \
  HIPSHIFT_CAST(Result, name, (From a, __hip_saturation_t mode, eight_bits::Format format),        \
                eight_bits::function(__VA_ARGS__, mode == __HIP_SATFINITE, format))
HIPSHIFT_ENCODE(unsigned char, cvt_float_to_fp8, float, encode, a)
HIPSHIFT_ENCODE(unsigned char, cvt_double_to_fp8, double, encode, a)
HIPSHIFT_ENCODE(unsigned char, cvt_halfraw_to_fp8, __half_raw, encode, eight_bits::from_half(a.x))
HIPSHIFT_ENCODE(unsigned char, cvt_bfloat16raw_to_fp8, __hip_bfloat16_raw, encode,
                eight_bits::from_bfloat16(a.x))
HIPSHIFT_ENCODE(unsigned short, cvt_float2_to_fp8x2, float2, encode, a.x, a.y)
HIPSHIFT_ENCODE(unsigned short, cvt_double2_to_fp8x2, double2, encode, a.x, a.y)
HIPSHIFT_ENCODE(unsigned short, cvt_halfraw2_to_fp8x2, __half2_raw, halves,
                eight_bits::cast<unsigned>(a))
HIPSHIFT_ENCODE(unsigned short, cvt_bfloat16raw2_to_fp8x2, __hip_bfloat162_raw, bfloats,
                eight_bits::cast<unsigned>(a))
HIPSHIFT_CAST(__half_raw, cvt_fp8_to_halfraw, (unsigned char a, eight_bits::Format format),
              eight_bits::cast<__half_raw>(eight_bits::to_half(a, format)))
HIPSHIFT_CAST(__half2_raw, cvt_fp8x2_to_halfraw2, (unsigned short a, eight_bits::Format format),
              eight_bits::cast<__half2_raw>(eight_bits::to_halves(a, format)))
#undef HIPSHIFT_ENCODE
#undef HIPSHIFT_CAST
#undef HIPSHIFT_TYPE

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
#endif

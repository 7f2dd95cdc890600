/* CUDA's arithmetic on the bytes or halves of a word, and its dot products. */
#ifndef HIPSHIFT_SIMD_H
#define HIPSHIFT_SIMD_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

#ifndef __NVCC__
namespace detail {

/* A word as lanes. Clang picks the packed instructions for these. */
typedef signed char s4 __attribute__((ext_vector_type(4)));
typedef unsigned char u4 __attribute__((ext_vector_type(4)));
typedef short s2 __attribute__((ext_vector_type(2)));
typedef unsigned short u2 __attribute__((ext_vector_type(2)));

template <class V> __host__ __device__ inline V larger(V a, V b) {
  return __builtin_elementwise_max(a, b);
}
template <class V> __host__ __device__ inline V smaller(V a, V b) {
  return __builtin_elementwise_min(a, b);
}
template <class U, class V> __host__ __device__ inline U distance(V a, V b) {
  return bits<U>(larger(a, b)) - bits<U>(smaller(a, b));
}
template <class V> __host__ __device__ inline V mean_down(V a, V b) {
  return (a & b) + ((a ^ b) >> 1);
}
template <class V> __host__ __device__ inline V mean_up(V a, V b) {
  return (a | b) - ((a ^ b) >> 1);
}
template <class V> __host__ __device__ inline V mean_outward(V a, V b) {
  return mean_down(a, b) < V(0) ? mean_down(a, b) : mean_up(a, b);
}

/* Sums of absolute differences. Flipping the sign bits puts signed lanes in unsigned order. */
__device__ inline unsigned sad(u4 a, u4 b) {
  return __builtin_amdgcn_sad_u8(bits<unsigned>(a), bits<unsigned>(b), 0);
}
__device__ inline unsigned sad(u2 a, u2 b) {
  return __builtin_amdgcn_sad_u16(bits<unsigned>(a), bits<unsigned>(b), 0);
}
__device__ inline unsigned sad(s4 a, s4 b) {
  return sad(bits<u4>(a) ^ u4(128), bits<u4>(b) ^ u4(128));
}
__device__ inline unsigned sad(s2 a, s2 b) {
  return sad(bits<u2>(a) ^ u2(32768), bits<u2>(b) ^ u2(32768));
}

template <class A, class B>
__host__ __device__ inline unsigned dot(A a, B b, unsigned sum, int count, int first = 0) {
  for (int i = 0; i < count; ++i)
    sum += int(a[i]) * int(b[first + i]);
  return sum;
}

} // namespace detail
#endif

/* The expression sees the words as `a` and `b`, with lanes of the given type. */
#define HIPSHIFT_LANES(name, Lanes, ...)                                                           \
  HIPSHIFT_INTRINSIC(unsigned, name, (unsigned first, unsigned second),                            \
                     [](detail::Lanes a, detail::Lanes b) {                                        \
                       return bits<unsigned>(__VA_ARGS__);                                         \
                     }(bits<detail::Lanes>(first), bits<detail::Lanes>(second)))
#define HIPSHIFT_COMPARISON(name, Lanes, op)                                                       \
  HIPSHIFT_LANES(vcmp##name, Lanes, a op b)                                                        \
  HIPSHIFT_LANES(vset##name, Lanes, -(a op b))
#define HIPSHIFT_SIGNEDNESS(s, n)                                                                  \
  HIPSHIFT_LANES(vabsdiff##s##n, s##n, detail::distance<detail::u##n>(a, b))                       \
  HIPSHIFT_LANES(vmax##s##n, s##n, detail::larger(a, b))                                           \
  HIPSHIFT_LANES(vmin##s##n, s##n, detail::smaller(a, b))                                          \
  HIPSHIFT_LANES(vsad##s##n, s##n, detail::sad(a, b))                                              \
  HIPSHIFT_COMPARISON(ge##s##n, s##n, >=)                                                          \
  HIPSHIFT_COMPARISON(gt##s##n, s##n, >)                                                           \
  HIPSHIFT_COMPARISON(le##s##n, s##n, <=)                                                          \
  HIPSHIFT_COMPARISON(lt##s##n, s##n, <)
#define HIPSHIFT_WIDTH(n)                                                                          \
  HIPSHIFT_SIGNEDNESS(s, n)                                                                        \
  HIPSHIFT_SIGNEDNESS(u, n)                                                                        \
  HIPSHIFT_COMPARISON(eq##n, u##n, ==)                                                             \
  HIPSHIFT_COMPARISON(ne##n, u##n, !=)                                                             \
  HIPSHIFT_LANES(vadd##n, u##n, a + b)                                                             \
  HIPSHIFT_LANES(vsub##n, u##n, a - b)                                                             \
  HIPSHIFT_LANES(vaddss##n, s##n, __builtin_elementwise_add_sat(a, b))                             \
  HIPSHIFT_LANES(vaddus##n, u##n, __builtin_elementwise_add_sat(a, b))                             \
  HIPSHIFT_LANES(vsubss##n, s##n, __builtin_elementwise_sub_sat(a, b))                             \
  HIPSHIFT_LANES(vsubus##n, u##n, __builtin_elementwise_sub_sat(a, b))                             \
  HIPSHIFT_LANES(vavgs##n, s##n, detail::mean_outward(a, b))                                       \
  HIPSHIFT_LANES(vavgu##n, u##n, detail::mean_up(a, b))                                            \
  HIPSHIFT_LANES(vhaddu##n, u##n, detail::mean_down(a, b))                                         \
  HIPSHIFT_INTRINSIC(unsigned, vneg##n, (unsigned a), vsub##n(0, a))                               \
  HIPSHIFT_INTRINSIC(unsigned, vnegss##n, (unsigned a), vsubss##n(0, a))                           \
  HIPSHIFT_INTRINSIC(unsigned, vabs##n, (unsigned a), vabsdiffs##n(a, 0))                          \
  HIPSHIFT_INTRINSIC(unsigned, vabsss##n, (unsigned a), vmaxs##n(a, vnegss##n(a)))
HIPSHIFT_WIDTH(2)
HIPSHIFT_WIDTH(4)
#undef HIPSHIFT_WIDTH
#undef HIPSHIFT_SIGNEDNESS
#undef HIPSHIFT_COMPARISON
#undef HIPSHIFT_LANES

/* The functions for dynamic programming. Each picks among words that hold one number or two. */
#define HIPSHIFT_PICK(V, pick, a, b) bits<unsigned>(detail::pick(bits<V>(a), bits<V>(b)))
#define HIPSHIFT_CHOICE(name, pick, type, T, V, U)                                                 \
  HIPSHIFT_PURE(T, vi##name##3_##type, (T a, T b, T c),                                            \
                HIPSHIFT_PICK(V, pick, HIPSHIFT_PICK(V, pick, a, b), c))                           \
  HIPSHIFT_PURE(T, viadd##name##_##type, (T a, T b, T c),                                          \
                HIPSHIFT_PICK(V, pick, bits<U>(a) + bits<U>(b), c))
#define HIPSHIFT_RELU(name, pick, type, T, V)                                                      \
  HIPSHIFT_PURE(T, vi##name##_##type##_relu, (T a, T b),                                           \
                HIPSHIFT_PICK(V, larger, HIPSHIFT_PICK(V, pick, a, b), 0))                         \
  HIPSHIFT_PURE(T, vi##name##3_##type##_relu, (T a, T b, T c),                                     \
                HIPSHIFT_PICK(V, larger, vi##name##3_##type(a, b, c), 0))                          \
  HIPSHIFT_PURE(T, viadd##name##_##type##_relu, (T a, T b, T c),                                   \
                HIPSHIFT_PICK(V, larger, viadd##name##_##type(a, b, c), 0))
#define HIPSHIFT_WHICH(name, pick, op, type, V)                                                    \
  HIPSHIFT_PURE(unsigned, vib##name##_##type, (unsigned a, unsigned b, bool *high, bool *low),     \
                *high = bits<V>(a).y op bits<V>(b).y, *low = bits<V>(a).x op bits<V>(b).x,         \
                HIPSHIFT_PICK(V, pick, a, b))
#define HIPSHIFT_EXTREME(name, pick, op)                                                           \
  HIPSHIFT_CHOICE(name, pick, s32, int, int, unsigned)                                             \
  HIPSHIFT_CHOICE(name, pick, u32, unsigned, unsigned, unsigned)                                   \
  HIPSHIFT_CHOICE(name, pick, s16x2, unsigned, detail::s2, detail::u2)                             \
  HIPSHIFT_CHOICE(name, pick, u16x2, unsigned, detail::u2, detail::u2)                             \
  HIPSHIFT_RELU(name, pick, s32, int, int)                                                         \
  HIPSHIFT_RELU(name, pick, s16x2, unsigned, detail::s2)                                           \
  HIPSHIFT_WHICH(name, pick, op, s16x2, detail::s2)                                                \
  HIPSHIFT_WHICH(name, pick, op, u16x2, detail::u2)                                                \
  HIPSHIFT_PURE(int, vib##name##_s32, (int a, int b, bool *first), (*first = a op b) ? a : b)      \
  HIPSHIFT_PURE(unsigned, vib##name##_u32, (unsigned a, unsigned b, bool *first),                  \
                (*first = a op b) ? a : b)
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
HIPSHIFT_EXTREME(max, larger, >=)
HIPSHIFT_EXTREME(min, smaller, <=)
#pragma pop_macro("max")
#pragma pop_macro("min")
#undef HIPSHIFT_EXTREME
#undef HIPSHIFT_WHICH
#undef HIPSHIFT_RELU
#undef HIPSHIFT_CHOICE
#undef HIPSHIFT_PICK

#ifdef __NVCC__
HIPSHIFT_FORWARD(dp4a, __dp4a)
HIPSHIFT_FORWARD(dp2a_lo, __dp2a_lo)
HIPSHIFT_FORWARD(dp2a_hi, __dp2a_hi)
#else

__device__ inline int dp4a(int a, int b, int c) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sdot4)
  return __builtin_amdgcn_sdot4(a, b, c, false);
#elif defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(true, a, true, b, c, false);
#else
  return detail::dot(bits<detail::s4>(a), bits<detail::s4>(b), c, 4);
#endif
}

__device__ inline unsigned dp4a(unsigned a, unsigned b, unsigned c) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_udot4)
  return __builtin_amdgcn_udot4(a, b, c, false);
#else
  return detail::dot(bits<detail::u4>(a), bits<detail::u4>(b), c, 4);
#endif
}

#define HIPSHIFT_DOTS(T, Halves, Bytes, s)                                                         \
  HIPSHIFT_INTRINSIC(T, dp4a, (Bytes a, Bytes b, T c), dp4a(bits<T>(a), bits<T>(b), c))            \
  HIPSHIFT_INTRINSIC(T, dp2a_lo, (T a, T b, T c),                                                  \
                     detail::dot(bits<detail::s##2>(a), bits<detail::s##4>(b), c, 2))              \
  HIPSHIFT_INTRINSIC(T, dp2a_hi, (T a, T b, T c),                                                  \
                     detail::dot(bits<detail::s##2>(a), bits<detail::s##4>(b), c, 2, 2))           \
  HIPSHIFT_INTRINSIC(T, dp2a_lo, (Halves a, Bytes b, T c), dp2a_lo(bits<T>(a), bits<T>(b), c))     \
  HIPSHIFT_INTRINSIC(T, dp2a_hi, (Halves a, Bytes b, T c), dp2a_hi(bits<T>(a), bits<T>(b), c))
HIPSHIFT_DOTS(int, short2, char4, s)
HIPSHIFT_DOTS(unsigned, ushort2, uchar4, u)
#undef HIPSHIFT_DOTS

#endif

HIPSHIFT_END
#endif
#endif

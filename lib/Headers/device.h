/* What the headers for device code share. They are empty for a compiler that has no device side. */
#ifndef HIPSHIFT_DEVICE_H
#define HIPSHIFT_DEVICE_H

#if defined(__NVCC__) || defined(__HIPCC__)
#define HIPSHIFT_HAS_DEVICE

#define HIPSHIFT_BEGIN                                                                             \
  extern "C++" {                                                                                   \
  namespace hipshift {                                                                             \
  inline namespace HIPSHIFT_ABI {
#define HIPSHIFT_END                                                                               \
  }                                                                                                \
  }                                                                                                \
  }

/* HIPSHIFT_INTRINSIC(int, name, (int a), a + 1) defines what CUDA calls __name, by the expression
 * that it returns. nvcc gets CUDA's own. */
#ifdef __NVCC__
#include <string.h>
#define HIPSHIFT_FORWARD(name, target)                                                             \
  template <class... Args>                                                                         \
  __device__ inline auto name(Args... args) -> decltype(target(args...)) {                         \
    return target(args...);                                                                        \
  }
#define HIPSHIFT_INTRINSIC(Result, name, parameters, ...) HIPSHIFT_FORWARD(name, __##name)
#define HIPSHIFT_PURE HIPSHIFT_INTRINSIC
#define HIPSHIFT_COPY memcpy
#else
#include <hip/hip_runtime.h>
#define HIPSHIFT_INTRINSIC(Result, name, parameters, ...)                                          \
  __device__ inline Result name parameters { return __VA_ARGS__; }
/* Likewise, and for the host too. */
#define HIPSHIFT_PURE(...) __host__ HIPSHIFT_INTRINSIC(__VA_ARGS__)
#define HIPSHIFT_COPY __builtin_memcpy
#endif

HIPSHIFT_BEGIN

/* The same bits as another type. Any that are left over are dropped, or zero. */
template <class To, class From> __host__ __device__ inline To bits(From from) {
  To to = To();
  HIPSHIFT_COPY((void *)&to, (const void *)&from,
                sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

namespace detail {

enum Rounding { rn, rz, ru, rd }; /* to nearest even, toward zero, up, down */

/* Type is T, but takes no part in deducing it. */
template <class T> struct Given {
  using Type = T;
};

template <unsigned Bytes> struct Word;
template <> struct Word<1> : Given<unsigned char> {};
template <> struct Word<2> : Given<unsigned short> {};
template <> struct Word<4> : Given<unsigned> {};
template <> struct Word<8> : Given<unsigned long long> {};
template <class T> using Unsigned = typename Word<sizeof(T)>::Type;

template <class T> struct Limits {
  static constexpr bool is_signed = T(-1) < T(1);
  static constexpr T highest = T(Unsigned<T>(-1) >> is_signed);
  static constexpr T lowest = T(~highest);
};

/* `nearby` is a number next to an exact result, and `error` has the sign of exact - nearby. */
template <Rounding Mode, class T> __host__ __device__ inline T directed(T nearby, int error) {
  const Unsigned<T> word = bits<Unsigned<T>>(nearby);
  const int sign = word >> (8 * sizeof word - 1) ? -1 : 1;
  const int wanted = Mode == ru ? 1 : Mode == rd ? -1 : Mode == rz ? -sign : 0;
  return error * wanted > 0 ? bits<T>(Unsigned<T>(word + wanted * sign)) : nearby;
}

/* Reads `given` bytes, and fills the rest of `size` with zeros. Both addresses are aligned to it.
 */
__device__ inline void copy_and_fill(void *to, const void *from, size_t size, size_t given) {
  if (given == size) {
    HIPSHIFT_COPY(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size);
    return;
  }
  for (size_t i = 0; i < size; ++i)
    ((char *)to)[i] = i < given ? ((const char *)from)[i] : 0;
}

template <class T> __host__ __device__ inline int compare(T a, T b) { return (a > b) - (a < b); }

} // namespace detail

HIPSHIFT_END

#endif
#endif

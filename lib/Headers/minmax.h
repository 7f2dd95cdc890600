/* CUDA's overloads of min and max. Without them HIP's host code truncates every argument to int,
 * and its device code compares a signed with an unsigned number as doubles. */
#ifndef HIPSHIFT_MINMAX_H
#define HIPSHIFT_MINMAX_H

#if defined(__HIPCC__) && !defined(__NVCC__)
#include <hip/hip_runtime.h>

/* The attribute keeps them apart from those that a later Clang, or a macro, may add. */
#define HIPSHIFT_OVERLOAD(where, Result, A, B, least, most)                                        \
  __attribute__((enable_if(true, ""))) where inline Result(min)(A first, B second) {               \
    const Result a = first, b = second;                                                            \
    return least;                                                                                  \
  }                                                                                                \
  __attribute__((enable_if(true, ""))) where inline Result(max)(A first, B second) {               \
    const Result a = first, b = second;                                                            \
    return most;                                                                                   \
  }
#define HIPSHIFT_INTEGERS(Result, A, B)                                                            \
  HIPSHIFT_OVERLOAD(__host__ __device__, Result, A, B, b < a ? b : a, a < b ? b : a)
#define HIPSHIFT_UNSIGNED(T)                                                                       \
  HIPSHIFT_INTEGERS(unsigned T, unsigned T, unsigned T)                                            \
  HIPSHIFT_INTEGERS(unsigned T, T, unsigned T)                                                     \
  HIPSHIFT_INTEGERS(unsigned T, unsigned T, T)
#define HIPSHIFT_FLOATS(where, Result, A, B)                                                       \
  HIPSHIFT_OVERLOAD(where, Result, A, B, __builtin_fmin(a, b), __builtin_fmax(a, b))

extern "C++" {
HIPSHIFT_UNSIGNED(int)
HIPSHIFT_UNSIGNED(long)
HIPSHIFT_UNSIGNED(long long)
HIPSHIFT_INTEGERS(long, long, long)
HIPSHIFT_INTEGERS(long long, long long, long long)
HIPSHIFT_FLOATS(__host__, float, float, float)
HIPSHIFT_FLOATS(__host__, double, double, double)
HIPSHIFT_FLOATS(__host__ __device__, double, float, double)
HIPSHIFT_FLOATS(__host__ __device__, double, double, float)
}

#undef HIPSHIFT_FLOATS
#undef HIPSHIFT_UNSIGNED
#undef HIPSHIFT_INTEGERS
#undef HIPSHIFT_OVERLOAD
#endif
#endif

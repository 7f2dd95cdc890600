/* The comparisons of half and bfloat16 that HIP gets wrong. On a half, its `<=` and `>=` are true
 * for NaN. On a pair, some test either half or the wrong one, where CUDA's must hold for both.
 * Clang prefers these to HIP's, also in a template that comes before them. */
#ifndef HIPSHIFT_HALF_OPERATORS_H
#define HIPSHIFT_HALF_OPERATORS_H

#include "prefer.h"

#if defined(__clang__) && defined(__HIP__) && !defined(__NVCC__)
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#define HIPSHIFT_COMPARISON(T, sign, ...)                                                          \
  __host__ __device__ inline bool operator sign(const T &a, const T &b) HIPSHIFT_PREFER {          \
    return __VA_ARGS__;                                                                            \
  }
#define HIPSHIFT_PAIR_COMPARISON(T, widen, sign)                                                   \
  HIPSHIFT_COMPARISON(T, sign, widen(a.x) sign widen(b.x) && widen(a.y) sign widen(b.y))

extern "C++" {
#ifndef __HIP_NO_HALF_OPERATORS__
HIPSHIFT_COMPARISON(__half, <=, __half2float(a) <= __half2float(b))
HIPSHIFT_COMPARISON(__half, >=, __half2float(a) >= __half2float(b))
HIPSHIFT_PAIR_COMPARISON(__half2, __half2float, <=)
HIPSHIFT_PAIR_COMPARISON(__half2, __half2float, >=)
HIPSHIFT_PAIR_COMPARISON(__half2, __half2float, !=)
#endif
HIPSHIFT_PAIR_COMPARISON(__hip_bfloat162, __bfloat162float, <)
HIPSHIFT_PAIR_COMPARISON(__hip_bfloat162, __bfloat162float, >)
HIPSHIFT_PAIR_COMPARISON(__hip_bfloat162, __bfloat162float, <=)
HIPSHIFT_PAIR_COMPARISON(__hip_bfloat162, __bfloat162float, >=)
HIPSHIFT_PAIR_COMPARISON(__hip_bfloat162, __bfloat162float, !=)
}

#undef HIPSHIFT_PAIR_COMPARISON
#undef HIPSHIFT_COMPARISON
#endif
#endif

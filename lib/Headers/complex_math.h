/* Magnitude and division that scale their operands, as cuComplex.h's do. HIP's square them, and so
 * overflow from about 1e19 in float. */
#ifndef HIPSHIFT_COMPLEX_MATH_H
#define HIPSHIFT_COMPLEX_MATH_H

#include <math.h>

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuComplex.h>
#else
#include <hip/hip_complex.h>
#endif

#if defined(__NVCC__) || defined(__HIPCC__)
#define HIPSHIFT_ANYWHERE __host__ __device__ static inline
#else
#define HIPSHIFT_ANYWHERE static inline
#endif

#define HIPSHIFT_COMPLEX(T, f)                                                                     \
  HIPSHIFT_ANYWHERE T hipshift_complexAbs##f(T##2 a) { return hypot##f(a.x, a.y); }                \
  HIPSHIFT_ANYWHERE T##2 hipshift_complexDiv##f(T##2 a, T##2 b) {                                  \
    const T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                             \
    const T ax = a.x * scale, ay = a.y * scale, bx = b.x * scale, by = b.y * scale;                \
    const T rest = 1 / (bx * bx + by * by);                                                        \
    a.x = (ax * bx + ay * by) * rest;                                                              \
    a.y = (ay * bx - ax * by) * rest;                                                              \
    return a;                                                                                      \
  }
HIPSHIFT_COMPLEX(float, f)
HIPSHIFT_COMPLEX(double, )
#undef HIPSHIFT_COMPLEX

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
HIPSHIFT_ANYWHERE float complexAbsf(float2 a) { return hipshift_complexAbsf(a); }
HIPSHIFT_ANYWHERE double complexAbs(double2 a) { return hipshift_complexAbs(a); }
HIPSHIFT_ANYWHERE float2 complexDivf(float2 a, float2 b) { return hipshift_complexDivf(a, b); }
HIPSHIFT_ANYWHERE double2 complexDiv(double2 a, double2 b) { return hipshift_complexDiv(a, b); }
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif
#undef HIPSHIFT_ANYWHERE

#endif

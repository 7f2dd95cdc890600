/* CUB's helper macros that hipCUB lacks. */
#ifndef HIPSHIFT_CUB_H
#define HIPSHIFT_CUB_H

#include <stdlib.h>

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define HIPSHIFT_CUB_DEBUG_EXIT CubDebugExit
#else
/* It is a whole statement, as CUB's is, so a caller may leave the semicolon out. */
#define HIPSHIFT_CUB_DEBUG_EXIT(status)                                                            \
  if (HipcubDebug(status) != hipSuccess) {                                                         \
    exit(1);                                                                                       \
  }
#endif

#define HIPSHIFT_CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define HIPSHIFT_CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define HIPSHIFT_CUB_QUOTIENT_FLOOR(n, d) ((n) / (d))
#define HIPSHIFT_CUB_QUOTIENT_CEILING(n, d) (((n) + (d) - 1) / (d))
#define HIPSHIFT_CUB_ROUND_DOWN_NEAREST(n, step) (HIPSHIFT_CUB_QUOTIENT_FLOOR(n, step) * (step))
#define HIPSHIFT_CUB_ROUND_UP_NEAREST(n, step) (HIPSHIFT_CUB_QUOTIENT_CEILING(n, step) * (step))

#endif

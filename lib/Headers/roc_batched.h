/* cuBLAS's batched factorisations, which AMD has in rocSOLVER. Link with it too. */
#ifndef HIPSHIFT_ROC_BATCHED_H
#define HIPSHIFT_ROC_BATCHED_H

#include <hip/hip_complex.h>
#include <rocsolver/rocsolver.h>

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

namespace detail {

/* A negative number on the host tells of a bad argument. rocSOLVER does not say which. */
inline rocblas_status noteArguments(int *info, rocblas_status status) {
  if (info)
    *info = status == rocblas_status_success ? 0 : -1;
  return status;
}

} // namespace detail

/* T is the caller's type of element, and R is rocSOLVER's. Null pivots mean no pivoting. */
#define HIPSHIFT_BATCHED(X, x, T, R)                                                               \
  inline rocblas_status roc##X##getrfBatched(rocblas_handle handle, int n, T *const *a, int lda,   \
                                             int *pivots, int *info, int count) {                  \
    return pivots                                                                                  \
               ? rocsolver_##x##getrf_batched(handle, n, n, (R *const *)a, lda, pivots, n, info,   \
                                              count)                                               \
               : rocsolver_##x##getrf_npvt_batched(handle, n, n, (R *const *)a, lda, info, count); \
  }                                                                                                \
  inline rocblas_status roc##X##getriBatched(rocblas_handle handle, int n, const T *const *a,      \
                                             int lda, const int *pivots, T *const *c, int ldc,     \
                                             int *info, int count) {                               \
    return pivots ? rocsolver_##x##getri_outofplace_batched(handle, n, (R *const *)a, lda,         \
                                                            (int *)pivots, n, (R *const *)c, ldc,  \
                                                            info, count)                           \
                  : rocsolver_##x##getri_npvt_outofplace_batched(handle, n, (R *const *)a, lda,    \
                                                                 (R *const *)c, ldc, info, count); \
  }                                                                                                \
  inline rocblas_status roc##X##getrsBatched(                                                      \
      rocblas_handle handle, rocblas_operation op, int n, int sides, const T *const *a, int lda,   \
      const int *pivots, T *const *b, int ldb, int *info, int count) {                             \
    return detail::noteArguments(info, rocsolver_##x##getrs_batched(handle, op, n, sides,          \
                                                                    (R *const *)a, lda, pivots, n, \
                                                                    (R *const *)b, ldb, count));   \
  }                                                                                                \
  inline rocblas_status roc##X##gelsBatched(rocblas_handle handle, rocblas_operation op, int m,    \
                                            int n, int sides, T *const *a, int lda, T *const *c,   \
                                            int ldc, int *info, int *deviceInfo, int count) {      \
    return detail::noteArguments(                                                                  \
        info, rocsolver_##x##gels_batched(handle, op, m, n, sides, (R *const *)a, lda,             \
                                          (R *const *)c, ldc, deviceInfo, count));                 \
  }
HIPSHIFT_BATCHED(S, s, float, float)
HIPSHIFT_BATCHED(D, d, double, double)
HIPSHIFT_BATCHED(C, c, hipFloatComplex, rocblas_float_complex)
HIPSHIFT_BATCHED(Z, z, hipDoubleComplex, rocblas_double_complex)
#undef HIPSHIFT_BATCHED

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

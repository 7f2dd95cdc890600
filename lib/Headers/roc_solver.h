/* cuSOLVER's dense routines, on rocSOLVER. It keeps its workspace in the handle, so the caller's
 * holds only the off-diagonal that some routines need. Where a routine cannot fail it has no
 * `info`, and the caller's is set to 0. */
#ifndef HIPSHIFT_ROC_SOLVER_H
#define HIPSHIFT_ROC_SOLVER_H

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <rocsolver/rocsolver.h>

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

namespace detail {

inline rocblas_status giveWorkspaceSize(int *size, int elements = 1) {
  if (!size)
    return rocblas_status_invalid_pointer;
  *size = elements > 1 ? elements : 1;
  return rocblas_status_success;
}

inline rocblas_status clearInfo(rocblas_handle handle, int *info, rocblas_status status) {
  hipStream_t stream = nullptr;
  if (status != rocblas_status_success || !info)
    return status;
  return rocblas_get_stream(handle, &stream) == rocblas_status_success &&
                 hipMemsetAsync(info, 0, sizeof *info, stream) == hipSuccess
             ? rocblas_status_success
             : rocblas_status_internal_error;
}

/* Any other letter gives 0, which rocSOLVER refuses. */
inline rocblas_svect singularVectors(signed char job) {
  return job == 'A'   ? rocblas_svect_all
         : job == 'S' ? rocblas_svect_singular
         : job == 'O' ? rocblas_svect_overwrite
         : job == 'N' ? rocblas_svect_none
                      : rocblas_svect();
}

} // namespace detail

/* A routine, by its parameters after the handle, and its result. */
#define HIPSHIFT_LIST(...) __VA_ARGS__
#define HIPSHIFT_ROUTINE(name, parameters, ...)                                                    \
  inline rocblas_status roc##name(rocblas_handle handle, HIPSHIFT_LIST parameters) {               \
    return __VA_ARGS__;                                                                            \
  }
#define HIPSHIFT_INFALLIBLE(name, parameters, ...)                                                 \
  HIPSHIFT_ROUTINE(name, parameters, detail::clearInfo(handle, info, __VA_ARGS__))
#define HIPSHIFT_SIZE(name, elements, ...)                                                         \
  inline rocblas_status roc##name##_bufferSize(rocblas_handle, __VA_ARGS__, int *size) {           \
    return detail::giveWorkspaceSize(size, elements);                                              \
  }

/* T is the caller's type of element, and R is rocSOLVER's. */
#define HIPSHIFT_FACTORISATIONS(X, x, T, R, Real)                                                  \
  HIPSHIFT_SIZE(X##potrf, 1, rocblas_fill, int, T *, int)                                          \
  HIPSHIFT_ROUTINE(X##potrf, (rocblas_fill fill, int n, T *a, int lda, T *, int, int *info),       \
                   rocsolver_##x##potrf(handle, fill, n, (R *)a, lda, info))                       \
  HIPSHIFT_SIZE(X##potri, 1, rocblas_fill, int, T *, int)                                          \
  HIPSHIFT_ROUTINE(X##potri, (rocblas_fill fill, int n, T *a, int lda, T *, int, int *info),       \
                   rocsolver_##x##potri(handle, fill, n, (R *)a, lda, info))                       \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##potrs,                                                                                    \
      (rocblas_fill fill, int n, int sides, const T *a, int lda, T *b, int ldb, int *info),        \
      rocsolver_##x##potrs(handle, fill, n, sides, (R *)a, lda, (R *)b, ldb))                      \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##potrsBatched,                                                                             \
      (rocblas_fill fill, int n, int sides, T **a, int lda, T **b, int ldb, int *info, int count), \
      rocsolver_##x##potrs_batched(handle, fill, n, sides, (R **)a, lda, (R **)b, ldb, count))     \
  HIPSHIFT_SIZE(X##getrf, 1, int, int, T *, int)                                                   \
  HIPSHIFT_ROUTINE(X##getrf, (int m, int n, T *a, int lda, T *, int *pivots, int *info),           \
                   pivots ? rocsolver_##x##getrf(handle, m, n, (R *)a, lda, pivots, info)          \
                          : rocsolver_##x##getrf_npvt(handle, m, n, (R *)a, lda, info))            \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##getrs,                                                                                    \
      (rocblas_operation op, int n, int sides, const T *a, int lda, const int *pivots, T *b,       \
       int ldb, int *info),                                                                        \
      rocsolver_##x##getrs(handle, op, n, sides, (R *)a, lda, pivots, (R *)b, ldb))                \
  HIPSHIFT_SIZE(X##sytrf, 1, int, T *, int)                                                        \
  HIPSHIFT_ROUTINE(X##sytrf,                                                                       \
                   (rocblas_fill fill, int n, T *a, int lda, int *pivots, T *, int, int *info),    \
                   rocsolver_##x##sytrf(handle, fill, n, (R *)a, lda, pivots, info))               \
  HIPSHIFT_SIZE(X##geqrf, 1, int, int, T *, int)                                                   \
  HIPSHIFT_INFALLIBLE(X##geqrf, (int m, int n, T *a, int lda, T *tau, T *, int, int *info),        \
                      rocsolver_##x##geqrf(handle, m, n, (R *)a, lda, (R *)tau))                   \
  HIPSHIFT_SIZE(X##gebrd, 1, int, int)                                                             \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##gebrd,                                                                                    \
      (int m, int n, T *a, int lda, Real *d, Real *e, T *tauQ, T *tauP, T *, int, int *info),      \
      rocsolver_##x##gebrd(handle, m, n, (R *)a, lda, d, e, (R *)tauQ, (R *)tauP))                 \
  HIPSHIFT_SIZE(X##gesvd, m < n ? m : n, int m, int n)                                             \
  HIPSHIFT_ROUTINE(X##gesvd,                                                                       \
                   (signed char jobU, signed char jobV, int m, int n, T *a, int lda, Real *s,      \
                    T *u, int ldu, T *v, int ldv, T *work, int size, Real *e, int *info),          \
                   size < m && size < n                                                            \
                       ? rocblas_status_invalid_size                                               \
                       : rocsolver_##x##gesvd(handle, detail::singularVectors(jobU),               \
                                              detail::singularVectors(jobV), m, n, (R *)a, lda, s, \
                                              (R *)u, ldu, (R *)v, ldv, e ? e : (Real *)work,      \
                                              rocblas_outofplace, info))

/* For orthogonal or unitary matrices: X ends in "or" or "un". */
#define HIPSHIFT_REFLECTORS(X, x, T, R)                                                            \
  HIPSHIFT_SIZE(X##gqr, 1, int, int, int, const T *, int, const T *)                               \
  HIPSHIFT_INFALLIBLE(X##gqr,                                                                      \
                      (int m, int n, int k, T *a, int lda, const T *tau, T *, int, int *info),     \
                      rocsolver_##x##gqr(handle, m, n, k, (R *)a, lda, (R *)tau))                  \
  HIPSHIFT_SIZE(X##gbr, 1, rocblas_side, int, int, int, const T *, int, const T *)                 \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##gbr,                                                                                      \
      (rocblas_side side, int m, int n, int k, T *a, int lda, const T *tau, T *, int, int *info),  \
      rocsolver_##x##gbr(handle,                                                                   \
                         side == rocblas_side_left ? rocblas_column_wise : rocblas_row_wise, m, n, \
                         k, (R *)a, lda, (R *)tau))                                                \
  HIPSHIFT_SIZE(X##gtr, 1, rocblas_fill, int, const T *, int, const T *)                           \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##gtr, (rocblas_fill fill, int n, T *a, int lda, const T *tau, T *, int, int *info),        \
      rocsolver_##x##gtr(handle, fill, n, (R *)a, lda, (R *)tau))                                  \
  HIPSHIFT_SIZE(X##mqr, 1, rocblas_side, rocblas_operation, int, int, int, const T *, int,         \
                const T *, const T *, int)                                                         \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##mqr,                                                                                      \
      (rocblas_side side, rocblas_operation op, int m, int n, int k, const T *a, int lda,          \
       const T *tau, T *c, int ldc, T *, int, int *info),                                          \
      rocsolver_##x##mqr(handle, side, op, m, n, k, (R *)a, lda, (R *)tau, (R *)c, ldc))           \
  HIPSHIFT_SIZE(X##mtr, 1, rocblas_side, rocblas_fill, rocblas_operation, int, int, const T *,     \
                int, const T *, const T *, int)                                                    \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##mtr,                                                                                      \
      (rocblas_side side, rocblas_fill fill, rocblas_operation op, int m, int n, T *a, int lda,    \
       T *tau, T *c, int ldc, T *, int, int *info),                                                \
      rocsolver_##x##mtr(handle, side, fill, op, m, n, (R *)a, lda, (R *)tau, (R *)c, ldc))

/* For symmetric or Hermitian matrices: X ends in "sy" or "he". */
#define HIPSHIFT_EIGENVALUES(X, x, T, R, Real)                                                     \
  HIPSHIFT_SIZE(X##trd, 1, rocblas_fill, int, const T *, int, const Real *, const Real *,          \
                const T *)                                                                         \
  HIPSHIFT_INFALLIBLE(                                                                             \
      X##trd,                                                                                      \
      (rocblas_fill fill, int n, T *a, int lda, Real *d, Real *e, T *tau, T *, int, int *info),    \
      rocsolver_##x##trd(handle, fill, n, (R *)a, lda, d, e, (R *)tau))                            \
  HIPSHIFT_SIZE(X##evd, n, rocblas_evect, rocblas_fill, int n, const T *, int, const Real *)       \
  HIPSHIFT_ROUTINE(                                                                                \
      X##evd,                                                                                      \
      (rocblas_evect job, rocblas_fill fill, int n, T *a, int lda, Real *w, T *work, int size,     \
       int *info),                                                                                 \
      size < n ? rocblas_status_invalid_size                                                       \
               : rocsolver_##x##evd(handle, job, fill, n, (R *)a, lda, w, (Real *)work, info))     \
  HIPSHIFT_SIZE(X##gvd, n, rocblas_eform, rocblas_evect, rocblas_fill, int n, const T *, int,      \
                const T *, int, const Real *)                                                      \
  HIPSHIFT_ROUTINE(X##gvd,                                                                         \
                   (rocblas_eform form, rocblas_evect job, rocblas_fill fill, int n, T *a,         \
                    int lda, T *b, int ldb, Real *w, T *work, int size, int *info),                \
                   size < n ? rocblas_status_invalid_size                                          \
                            : rocsolver_##x##gvd(handle, form, job, fill, n, (R *)a, lda, (R *)b,  \
                                                 ldb, w, (Real *)work, info))

HIPSHIFT_FACTORISATIONS(S, s, float, float, float)
HIPSHIFT_FACTORISATIONS(D, d, double, double, double)
HIPSHIFT_FACTORISATIONS(C, c, hipFloatComplex, rocblas_float_complex, float)
HIPSHIFT_FACTORISATIONS(Z, z, hipDoubleComplex, rocblas_double_complex, double)
HIPSHIFT_REFLECTORS(Sor, sor, float, float)
HIPSHIFT_REFLECTORS(Dor, dor, double, double)
HIPSHIFT_REFLECTORS(Cun, cun, hipFloatComplex, rocblas_float_complex)
HIPSHIFT_REFLECTORS(Zun, zun, hipDoubleComplex, rocblas_double_complex)
HIPSHIFT_EIGENVALUES(Ssy, ssy, float, float, float)
HIPSHIFT_EIGENVALUES(Dsy, dsy, double, double, double)
HIPSHIFT_EIGENVALUES(Che, che, hipFloatComplex, rocblas_float_complex, float)
HIPSHIFT_EIGENVALUES(Zhe, zhe, hipDoubleComplex, rocblas_double_complex, double)
#undef HIPSHIFT_EIGENVALUES
#undef HIPSHIFT_REFLECTORS
#undef HIPSHIFT_FACTORISATIONS
#undef HIPSHIFT_SIZE
#undef HIPSHIFT_INFALLIBLE
#undef HIPSHIFT_ROUTINE
#undef HIPSHIFT_LIST

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

/* cuSPARSE's routines for one type whose arguments rocSPARSE takes in another order, twice, or not
 * at all. */
#ifndef HIPSHIFT_ROC_SPARSE_ARGUMENTS_H
#define HIPSHIFT_ROC_SPARSE_ARGUMENTS_H

#include <hip/hip_complex.h>
#include <rocsparse/rocsparse.h>

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

namespace detail {

inline float rocScalar(float a) { return a; }
inline double rocScalar(double a) { return a; }
inline rocsparse_float_complex rocScalar(hipFloatComplex a) { return {a.x, a.y}; }
inline rocsparse_double_complex rocScalar(hipDoubleComplex a) { return {a.x, a.y}; }

/* cuSPARSE numbers Thomas's algorithm, LU and QR from 0. */
inline rocsparse_gtsv_interleaved_alg tridiagonalMethod(int algorithm) {
  return algorithm == 0   ? rocsparse_gtsv_interleaved_alg_thomas
         : algorithm == 1 ? rocsparse_gtsv_interleaved_alg_lu
                          : rocsparse_gtsv_interleaved_alg_qr;
}

} // namespace detail

inline rocsparse_status rocXcsrgeam2Nnz(rocsparse_handle handle, int m, int n,
                                        rocsparse_mat_descr a, int aCount, const int *aOffsets,
                                        const int *aIndices, rocsparse_mat_descr b, int bCount,
                                        const int *bOffsets, const int *bIndices,
                                        rocsparse_mat_descr c, int *cOffsets, int *cCount, void *) {
  return rocsparse_csrgeam_nnz(handle, m, n, a, aCount, aOffsets, aIndices, b, bCount, bOffsets,
                               bIndices, c, cOffsets, cCount);
}

#define HIPSHIFT_ROUTINE(name, ...)                                                                \
  inline rocsparse_status roc##name(rocsparse_handle handle, __VA_ARGS__)
#define HIPSHIFT_SYSTEM(T, Sides)                                                                  \
  int, rocsparse_operation opA, rocsparse_operation opB, int m, int sides, int count,              \
      const T *alpha, rocsparse_mat_descr a, const T *values, const int *offsets,                  \
      const int *indices, Sides *b, int ldb, rocsparse_mat_info info,                              \
      rocsparse_solve_policy policy
#define HIPSHIFT_THE_SYSTEM(R)                                                                     \
  handle, opA, opB, m, sides, count, (const R *)alpha, a, (const R *)values, offsets, indices,     \
      (R *)b, ldb, info

/* T is the caller's type of element, and R is rocSPARSE's. */
#define HIPSHIFT_ROUTINES(X, x, T, R)                                                              \
  HIPSHIFT_ROUTINE(X##csc2dense, int m, int n, rocsparse_mat_descr a, const T *values,             \
                   const int *indices, const int *offsets, T *dense, int ld) {                     \
    return rocsparse_##x##csc2dense(handle, m, n, a, (const R *)values, offsets, indices,          \
                                    (R *)dense, ld);                                               \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##dense2csc, int m, int n, rocsparse_mat_descr a, const T *dense, int ld,      \
                   const int *counts, T *values, int *indices, int *offsets) {                     \
    return rocsparse_##x##dense2csc(handle, m, n, a, (const R *)dense, ld, counts, (R *)values,    \
                                    offsets, indices);                                             \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##nnz_compress, int m, rocsparse_mat_descr a, const T *values,                 \
                   const int *offsets, int *counts, int *total, T tolerance) {                     \
    return rocsparse_##x##nnz_compress(handle, m, a, (const R *)values, offsets, counts, total,    \
                                       detail::rocScalar(tolerance));                              \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##csr2csr_compress, int m, int n, rocsparse_mat_descr a, const T *aValues,     \
                   const int *aIndices, const int *aOffsets, int count, const int *counts,         \
                   T *cValues, int *cIndices, int *cOffsets, T tolerance) {                        \
    return rocsparse_##x##csr2csr_compress(handle, m, n, a, (const R *)aValues, aOffsets,          \
                                           aIndices, count, counts, (R *)cValues, cOffsets,        \
                                           cIndices, detail::rocScalar(tolerance));                \
  }                                                                                                \
  /* The sum needs no buffer, but the caller allocates one. */                                     \
  inline rocsparse_status roc##X##csrgeam2_bufferSizeExt(                                          \
      rocsparse_handle, int, int, const T *, rocsparse_mat_descr, int, const T *, const int *,     \
      const int *, const T *, rocsparse_mat_descr, int, const T *, const int *, const int *,       \
      rocsparse_mat_descr, const T *, const int *, const int *, size_t *size) {                    \
    *size = 4;                                                                                     \
    return rocsparse_status_success;                                                               \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##csrgeam2, int m, int n, const T *alpha, rocsparse_mat_descr a, int aCount,   \
                   const T *aValues, const int *aOffsets, const int *aIndices, const T *beta,      \
                   rocsparse_mat_descr b, int bCount, const T *bValues, const int *bOffsets,       \
                   const int *bIndices, rocsparse_mat_descr c, T *cValues, int *cOffsets,          \
                   int *cIndices, void *) {                                                        \
    return rocsparse_##x##csrgeam(handle, m, n, (const R *)alpha, a, aCount, (const R *)aValues,   \
                                  aOffsets, aIndices, (const R *)beta, b, bCount,                  \
                                  (const R *)bValues, bOffsets, bIndices, c, (R *)cValues,         \
                                  cOffsets, cIndices);                                             \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##csrsm2_bufferSizeExt, HIPSHIFT_SYSTEM(T, const T), size_t *size) {           \
    return rocsparse_##x##csrsm_buffer_size(HIPSHIFT_THE_SYSTEM(R), policy, size);                 \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##csrsm2_analysis, HIPSHIFT_SYSTEM(T, const T), void *buffer) {                \
    return rocsparse_##x##csrsm_analysis(HIPSHIFT_THE_SYSTEM(R), rocsparse_analysis_policy_force,  \
                                         policy, buffer);                                          \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##csrsm2_solve, HIPSHIFT_SYSTEM(T, T), void *buffer) {                         \
    return rocsparse_##x##csrsm_solve(HIPSHIFT_THE_SYSTEM(R), policy, buffer);                     \
  }                                                                                                \
  /* Interleaved systems lie `count` elements apart. */                                            \
  HIPSHIFT_ROUTINE(X##gtsvInterleavedBatch_bufferSizeExt, int algorithm, int m, const T *lower,    \
                   const T *middle, const T *upper, const T *b, int count, size_t *size) {         \
    return rocsparse_##x##gtsv_interleaved_batch_buffer_size(                                      \
        handle, detail::tridiagonalMethod(algorithm), m, (const R *)lower, (const R *)middle,      \
        (const R *)upper, (const R *)b, count, count, size);                                       \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##gtsvInterleavedBatch, int algorithm, int m, T *lower, T *middle, T *upper,   \
                   T *b, int count, void *buffer) {                                                \
    return rocsparse_##x##gtsv_interleaved_batch(handle, detail::tridiagonalMethod(algorithm), m,  \
                                                 (R *)lower, (R *)middle, (R *)upper, (R *)b,      \
                                                 count, count, buffer);                            \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##gpsvInterleavedBatch_bufferSizeExt, int, int m, const T *lowest,             \
                   const T *lower, const T *middle, const T *upper, const T *uppermost,            \
                   const T *b, int count, size_t *size) {                                          \
    return rocsparse_##x##gpsv_interleaved_batch_buffer_size(                                      \
        handle, rocsparse_gpsv_interleaved_alg_qr, m, (const R *)lowest, (const R *)lower,         \
        (const R *)middle, (const R *)upper, (const R *)uppermost, (const R *)b, count, count,     \
        size);                                                                                     \
  }                                                                                                \
  HIPSHIFT_ROUTINE(X##gpsvInterleavedBatch, int, int m, T *lowest, T *lower, T *middle, T *upper,  \
                   T *uppermost, T *b, int count, void *buffer) {                                  \
    return rocsparse_##x##gpsv_interleaved_batch(handle, rocsparse_gpsv_interleaved_alg_qr, m,     \
                                                 (R *)lowest, (R *)lower, (R *)middle, (R *)upper, \
                                                 (R *)uppermost, (R *)b, count, count, buffer);    \
  }
HIPSHIFT_ROUTINES(S, s, float, float)
HIPSHIFT_ROUTINES(D, d, double, double)
HIPSHIFT_ROUTINES(C, c, hipFloatComplex, rocsparse_float_complex)
HIPSHIFT_ROUTINES(Z, z, hipDoubleComplex, rocsparse_double_complex)
#undef HIPSHIFT_ROUTINES
#undef HIPSHIFT_THE_SYSTEM
#undef HIPSHIFT_SYSTEM
#undef HIPSHIFT_ROUTINE

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

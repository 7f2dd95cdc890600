/* cuSPARSE's generic calls, on rocSPARSE, where one function serves for all stages of each. */
#ifndef HIPSHIFT_ROC_SPARSE_H
#define HIPSHIFT_ROC_SPARSE_H

#include "roc_sparse_types.h"

#include <stdlib.h>

#define HIPSHIFT_LIST(...) __VA_ARGS__
#ifdef __cplusplus
#define HIPSHIFT_IN_NAMESPACE(...)                                                                 \
  extern "C++" {                                                                                   \
  namespace hipshift {                                                                             \
  inline namespace HIPSHIFT_ABI {                                                                  \
  __VA_ARGS__;                                                                                     \
  }                                                                                                \
  }                                                                                                \
  }
#else
#define HIPSHIFT_IN_NAMESPACE(...)
#endif
/* Followed by a body, it defines hipshift_NAME, which C++ also has as hipshift::NAME. */
#define HIPSHIFT_CALL(name, ...)                                                                   \
  static inline rocsparse_status hipshift_##name(__VA_ARGS__);                                     \
  HIPSHIFT_IN_NAMESPACE(static constexpr auto name = hipshift_##name)                              \
  static inline rocsparse_status hipshift_##name(__VA_ARGS__)

#define HIPSHIFT_SPMV                                                                              \
  rocsparse_handle handle, rocsparse_operation op, const void *alpha,                              \
      rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x, const void *beta,              \
      rocsparse_dnvec_descr y, hipDataType type, rocsparse_spmv_alg algorithm

/* cuSPARSE needs no analysis, and rocSPARSE's default algorithm does. So take one that does not. */
static inline rocsparse_status hipshift_spmvStage(HIPSHIFT_SPMV, rocsparse_spmv_stage stage,
                                                  size_t *size, void *buffer) {
  const rocsparse_spmv_alg byRows = (rocsparse_spmv_alg)3; /* csr_stream, later csr_rowsplit */
  rocsparse_format format;
  size_t unused = 0;
  if (algorithm == rocsparse_spmv_alg_default &&
      rocsparse_spmat_get_format(a, &format) == rocsparse_status_success) {
    if (format == rocsparse_format_csr || format == rocsparse_format_csc)
      algorithm = byRows;
    else if (format == rocsparse_format_coo)
      algorithm = rocsparse_spmv_alg_coo_atomic;
  }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return rocsparse_spmv(handle, op, alpha, a, x, beta, y, hipshift_rocsparseType(type), algorithm,
                        stage, size ? size : &unused, buffer);
#pragma GCC diagnostic pop
}

#define HIPSHIFT_STAGE(stage, size, buffer)                                                        \
  hipshift_spmvStage(handle, op, alpha, a, x, beta, y, type, algorithm,                            \
                     rocsparse_spmv_stage_##stage, size, buffer)
HIPSHIFT_CALL(rocSpMV_bufferSize, HIPSHIFT_SPMV, size_t *size) {
  return HIPSHIFT_STAGE(buffer_size, size, NULL);
}
HIPSHIFT_CALL(rocSpMV_preprocess, HIPSHIFT_SPMV, void *buffer) {
  return HIPSHIFT_STAGE(preprocess, NULL, buffer);
}
/* The repeatable algorithm for COO has no such relative. */
HIPSHIFT_CALL(rocSpMV, HIPSHIFT_SPMV, void *buffer) {
  const rocsparse_status status = algorithm == rocsparse_spmv_alg_coo
                                      ? HIPSHIFT_STAGE(preprocess, NULL, buffer)
                                      : rocsparse_status_success;
  return status != rocsparse_status_success ? status : HIPSHIFT_STAGE(compute, NULL, buffer);
}
#undef HIPSHIFT_STAGE
#undef HIPSHIFT_SPMV

#define HIPSHIFT_SPMM(name, stage)                                                                 \
  HIPSHIFT_CALL(name, rocsparse_handle handle, rocsparse_operation opA, rocsparse_operation opB,   \
                const void *alpha, rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,   \
                const void *beta, rocsparse_dnmat_descr c, hipDataType type,                       \
                rocsparse_spmm_alg algorithm, void *buffer) {                                      \
    size_t unused = 0;                                                                             \
    return rocsparse_spmm(handle, opA, opB, alpha, a, b, beta, c, hipshift_rocsparseType(type),    \
                          algorithm, stage, &unused, buffer);                                      \
  }
HIPSHIFT_SPMM(rocSpMM_preprocess, rocsparse_spmm_stage_preprocess)
HIPSHIFT_SPMM(rocSpMM, rocsparse_spmm_stage_compute)
#undef HIPSHIFT_SPMM

/* A triangular solver. Its descriptor keeps the analysis's buffer, which each solve takes again. */
#define HIPSHIFT_SOLVER(Name, name, parameters, arguments)                                         \
  typedef struct hipshift_Roc##Name##State {                                                       \
    void *buffer;                                                                                  \
  } *hipshift_Roc##Name##Descr;                                                                    \
  HIPSHIFT_IN_NAMESPACE(using Roc##Name##Descr = hipshift_Roc##Name##Descr)                        \
  HIPSHIFT_CALL(roc##Name##_createDescr, hipshift_Roc##Name##Descr *solver) {                      \
    *solver = (hipshift_Roc##Name##Descr)calloc(1, sizeof **solver);                               \
    return *solver ? rocsparse_status_success : rocsparse_status_memory_error;                     \
  }                                                                                                \
  HIPSHIFT_CALL(roc##Name##_destroyDescr, hipshift_Roc##Name##Descr solver) {                      \
    free(solver);                                                                                  \
    return rocsparse_status_success;                                                               \
  }                                                                                                \
  HIPSHIFT_CALL(roc##Name##_bufferSize, HIPSHIFT_LIST parameters,                                  \
                hipshift_Roc##Name##Descr solver, size_t *size) {                                  \
    const rocsparse_status status = rocsparse_##name(                                              \
        HIPSHIFT_LIST arguments, rocsparse_##name##_stage_buffer_size, size, NULL);                \
    (void)solver;                                                                                  \
    if (status == rocsparse_status_success && *size == 0)                                          \
      *size = 4; /* it refuses a null buffer */                                                    \
    return status;                                                                                 \
  }                                                                                                \
  HIPSHIFT_CALL(roc##Name##_analysis, HIPSHIFT_LIST parameters, hipshift_Roc##Name##Descr solver,  \
                void *buffer) {                                                                    \
    solver->buffer = buffer;                                                                       \
    return rocsparse_##name(HIPSHIFT_LIST arguments, rocsparse_##name##_stage_preprocess, NULL,    \
                            buffer);                                                               \
  }                                                                                                \
  HIPSHIFT_CALL(roc##Name##_solve, HIPSHIFT_LIST parameters, hipshift_Roc##Name##Descr solver) {   \
    return rocsparse_##name(HIPSHIFT_LIST arguments, rocsparse_##name##_stage_compute, NULL,       \
                            solver->buffer);                                                       \
  }
HIPSHIFT_SOLVER(SpSV, spsv,
                (rocsparse_handle handle, rocsparse_operation op, const void *alpha,
                 rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
                 rocsparse_dnvec_descr y, hipDataType type, rocsparse_spsv_alg algorithm),
                (handle, op, alpha, a, x, y, hipshift_rocsparseType(type), algorithm))
HIPSHIFT_SOLVER(SpSM, spsm,
                (rocsparse_handle handle, rocsparse_operation opA, rocsparse_operation opB,
                 const void *alpha, rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,
                 rocsparse_dnmat_descr c, hipDataType type, rocsparse_spsm_alg algorithm),
                (handle, opA, opB, alpha, a, b, c, hipshift_rocsparseType(type), algorithm))
#undef HIPSHIFT_SOLVER

/* Without a buffer rocSPARSE would only give a size. A result on the host is there on return. */
HIPSHIFT_CALL(rocSpVV, rocsparse_handle handle, rocsparse_operation op,
              rocsparse_const_spvec_descr x, rocsparse_const_dnvec_descr y, void *result,
              hipDataType type, void *buffer) {
  size_t unused = 0;
  rocsparse_pointer_mode mode;
  hipStream_t stream;
  rocsparse_status status = buffer ? rocsparse_spvv(handle, op, x, y, result,
                                                    hipshift_rocsparseType(type), &unused, buffer)
                                   : rocsparse_status_invalid_pointer;
  if (status || (status = rocsparse_get_pointer_mode(handle, &mode)) ||
      mode == rocsparse_pointer_mode_device || (status = rocsparse_get_stream(handle, &stream)))
    return status;
  return hipStreamSynchronize(stream) == hipSuccess ? status : rocsparse_status_internal_error;
}

/* With both a size and a buffer, it converts. */
HIPSHIFT_CALL(rocDenseToSparse_convert, rocsparse_handle handle, rocsparse_const_dnmat_descr dense,
              rocsparse_spmat_descr sparse, rocsparse_dense_to_sparse_alg algorithm, void *buffer) {
  size_t unused = 0;
  return rocsparse_dense_to_sparse(handle, dense, sparse, algorithm, buffer ? &unused : NULL,
                                   buffer);
}

/* rocSPARSE has one algorithm for this, and takes the result's indices before its offsets. */
typedef enum { HIPSHIFT_CSR2CSC_ALG1 = 1, HIPSHIFT_CSR2CSC_ALG2 } hipshift_RocCsr2CscAlg;
HIPSHIFT_IN_NAMESPACE(using RocCsr2CscAlg = hipshift_RocCsr2CscAlg)
#define HIPSHIFT_CSR2CSC                                                                           \
  rocsparse_handle handle, int m, int n, int count, const void *csrValues, const int *csrOffsets,  \
      const int *csrIndices, void *cscValues, int *cscOffsets, int *cscIndices, hipDataType type,  \
      rocsparse_action action, rocsparse_index_base base, hipshift_RocCsr2CscAlg algorithm
HIPSHIFT_CALL(rocCsr2cscEx2_bufferSize, HIPSHIFT_CSR2CSC, size_t *size) {
  (void)csrValues, (void)cscValues, (void)cscOffsets, (void)cscIndices;
  (void)type, (void)base, (void)algorithm;
  return rocsparse_csr2csc_buffer_size(handle, m, n, count, csrOffsets, csrIndices, action, size);
}
HIPSHIFT_CALL(rocCsr2cscEx2, HIPSHIFT_CSR2CSC, void *buffer) {
#define HIPSHIFT_AS(x, T)                                                                          \
  rocsparse_##x##csr2csc(handle, m, n, count, (const T *)csrValues, csrOffsets, csrIndices,        \
                         (T *)cscValues, cscIndices, cscOffsets, action, base, buffer)
  (void)algorithm;
  return type == HIP_R_32F   ? HIPSHIFT_AS(s, float)
         : type == HIP_R_64F ? HIPSHIFT_AS(d, double)
         : type == HIP_C_32F ? HIPSHIFT_AS(c, rocsparse_float_complex)
         : type == HIP_C_64F ? HIPSHIFT_AS(z, rocsparse_double_complex)
                             : rocsparse_status_not_implemented;
#undef HIPSHIFT_AS
}
#undef HIPSHIFT_CSR2CSC

#undef HIPSHIFT_CALL
#undef HIPSHIFT_IN_NAMESPACE
#undef HIPSHIFT_LIST

#endif

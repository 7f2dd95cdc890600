/* cuBLAS's calls for mixed types, on rocBLAS. It has its own names for types, takes the result's
 * matrix a second time, and tells complex from real in the compute type. */
#ifndef HIPSHIFT_ROC_BLAS_H
#define HIPSHIFT_ROC_BLAS_H

#include <hip/hip_runtime.h>
#include <rocblas/rocblas.h>

static inline rocblas_datatype hipshift_rocblasType(hipDataType type) {
  return type == HIP_R_16F    ? rocblas_datatype_f16_r
         : type == HIP_C_16F  ? rocblas_datatype_f16_c
         : type == HIP_R_16BF ? rocblas_datatype_bf16_r
         : type == HIP_C_16BF ? rocblas_datatype_bf16_c
         : type == HIP_R_32F  ? rocblas_datatype_f32_r
         : type == HIP_C_32F  ? rocblas_datatype_f32_c
         : type == HIP_R_64F  ? rocblas_datatype_f64_r
         : type == HIP_C_64F  ? rocblas_datatype_f64_c
         : type == HIP_R_8I   ? rocblas_datatype_i8_r
         : type == HIP_C_8I   ? rocblas_datatype_i8_c
         : type == HIP_R_8U   ? rocblas_datatype_u8_r
         : type == HIP_C_8U   ? rocblas_datatype_u8_c
         : type == HIP_R_32I  ? rocblas_datatype_i32_r
         : type == HIP_C_32I  ? rocblas_datatype_i32_c
         : type == HIP_R_32U  ? rocblas_datatype_u32_r
         : type == HIP_C_32U  ? rocblas_datatype_u32_c
                              : rocblas_datatype_invalid;
}

/* Callers give a compute type or, as before CUDA 11, a data type. Their numbers do not overlap. */
static inline rocblas_datatype hipshift_rocblasCompute(int given, hipDataType result) {
  const rocblas_datatype type = given < rocblas_datatype_f16_r
                                    ? hipshift_rocblasType((hipDataType)given)
                                    : (rocblas_datatype)given;
  return type == rocblas_datatype_f32_r && result == HIP_C_32F   ? rocblas_datatype_f32_c
         : type == rocblas_datatype_f64_r && result == HIP_C_64F ? rocblas_datatype_f64_c
                                                                 : type;
}

#define HIPSHIFT_PRODUCT(Int)                                                                      \
  rocblas_handle handle, rocblas_operation opA, rocblas_operation opB, Int m, Int n, Int k,        \
      const void *alpha
#define HIPSHIFT_MATRIX(x) x, hipshift_rocblasType(x##Type), ld##x
#define HIPSHIFT_METHOD hipshift_rocblasCompute(compute, cType), algorithm, 0, 0

#define HIPSHIFT_GEMM(Int, bits)                                                                   \
  static inline rocblas_status hipshift_rocGemmEx##bits(                                           \
      HIPSHIFT_PRODUCT(Int), const void *a, hipDataType aType, Int lda, const void *b,             \
      hipDataType bType, Int ldb, const void *beta, void *c, hipDataType cType, Int ldc,           \
      int compute, rocblas_gemm_algo algorithm) {                                                  \
    return (rocblas_gemm_ex##bits)(handle, opA, opB, m, n, k, alpha, HIPSHIFT_MATRIX(a),           \
                                   HIPSHIFT_MATRIX(b), beta, HIPSHIFT_MATRIX(c),                   \
                                   HIPSHIFT_MATRIX(c), HIPSHIFT_METHOD);                           \
  }                                                                                                \
  static inline rocblas_status hipshift_rocGemmBatchedEx##bits(                                    \
      HIPSHIFT_PRODUCT(Int), const void *const *a, hipDataType aType, Int lda,                     \
      const void *const *b, hipDataType bType, Int ldb, const void *beta, void *const *results,    \
      hipDataType cType, Int ldc, Int count, int compute, rocblas_gemm_algo algorithm) {           \
    void *c = (void *)results;                                                                     \
    return (rocblas_gemm_batched_ex##bits)(handle, opA, opB, m, n, k, alpha, HIPSHIFT_MATRIX(a),   \
                                           HIPSHIFT_MATRIX(b), beta, HIPSHIFT_MATRIX(c),           \
                                           HIPSHIFT_MATRIX(c), count, HIPSHIFT_METHOD);            \
  }                                                                                                \
  static inline rocblas_status hipshift_rocGemmStridedBatchedEx##bits(                             \
      HIPSHIFT_PRODUCT(Int), const void *a, hipDataType aType, Int lda, long long aStride,         \
      const void *b, hipDataType bType, Int ldb, long long bStride, const void *beta, void *c,     \
      hipDataType cType, Int ldc, long long cStride, Int count, int compute,                       \
      rocblas_gemm_algo algorithm) {                                                               \
    return (rocblas_gemm_strided_batched_ex##bits)(                                                \
        handle, opA, opB, m, n, k, alpha, HIPSHIFT_MATRIX(a), aStride, HIPSHIFT_MATRIX(b),         \
        bStride, beta, HIPSHIFT_MATRIX(c), cStride, HIPSHIFT_MATRIX(c), cStride, count,            \
        HIPSHIFT_METHOD);                                                                          \
  }                                                                                                \
  /* SgemmEx and CgemmEx, which compute in 32 bits. */                                             \
  static inline rocblas_status hipshift_rocGemm32Ex##bits(                                         \
      HIPSHIFT_PRODUCT(Int), const void *a, hipDataType aType, Int lda, const void *b,             \
      hipDataType bType, Int ldb, const void *beta, void *c, hipDataType cType, Int ldc) {         \
    return hipshift_rocGemmEx##bits(handle, opA, opB, m, n, k, alpha, a, aType, lda, b, bType,     \
                                    ldb, beta, c, cType, ldc, rocblas_datatype_f32_r,              \
                                    rocblas_gemm_algo_standard);                                   \
  }
HIPSHIFT_GEMM(int, )
HIPSHIFT_GEMM(int64_t, _64)
#undef HIPSHIFT_GEMM
#undef HIPSHIFT_METHOD
#undef HIPSHIFT_MATRIX
#undef HIPSHIFT_PRODUCT

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto rocblasType = hipshift_rocblasType;
static constexpr auto rocGemmEx = hipshift_rocGemmEx;
static constexpr auto rocGemmEx_64 = hipshift_rocGemmEx_64;
static constexpr auto rocGemmBatchedEx = hipshift_rocGemmBatchedEx;
static constexpr auto rocGemmBatchedEx_64 = hipshift_rocGemmBatchedEx_64;
static constexpr auto rocGemmStridedBatchedEx = hipshift_rocGemmStridedBatchedEx;
static constexpr auto rocGemmStridedBatchedEx_64 = hipshift_rocGemmStridedBatchedEx_64;
static constexpr auto rocGemm32Ex = hipshift_rocGemm32Ex;
static constexpr auto rocGemm32Ex_64 = hipshift_rocGemm32Ex_64;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif

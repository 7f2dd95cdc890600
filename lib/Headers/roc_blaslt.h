/* hipBLASLt in a program that calls rocBLAS. cuBLASLt shares cuBLAS's statuses and compute types,
 * and hipBLASLt shares hipBLAS's. */
#ifndef HIPSHIFT_ROC_BLASLT_H
#define HIPSHIFT_ROC_BLASLT_H

#include <hipblaslt/hipblaslt.h>
#include <rocblas/rocblas.h>

static_assert(int(HIPBLAS_OP_N) == rocblas_operation_none &&
                  int(HIPBLAS_OP_T) == rocblas_operation_transpose &&
                  int(HIPBLAS_OP_C) == rocblas_operation_conjugate_transpose,
              "a descriptor takes the operation by address, so the numbers must agree");

static inline rocblas_status hipshift_rocblasStatus(hipblasStatus_t status) {
  return status == HIPBLAS_STATUS_SUCCESS           ? rocblas_status_success
         : status == HIPBLAS_STATUS_NOT_INITIALIZED ? rocblas_status_invalid_handle
         : status == HIPBLAS_STATUS_ALLOC_FAILED    ? rocblas_status_memory_error
         : status == HIPBLAS_STATUS_INVALID_VALUE   ? rocblas_status_invalid_value
         : status == HIPBLAS_STATUS_NOT_SUPPORTED   ? rocblas_status_not_implemented
         : status == HIPBLAS_STATUS_ARCH_MISMATCH   ? rocblas_status_arch_mismatch
                                                    : rocblas_status_internal_error;
}

static inline hipblasComputeType_t hipshift_blasLtCompute(rocblas_datatype type) {
  return type == rocblas_datatype_f16_r   ? HIPBLAS_COMPUTE_16F
         : type == rocblas_datatype_f64_r ? HIPBLAS_COMPUTE_64F
         : type == rocblas_datatype_i32_r ? HIPBLAS_COMPUTE_32I
                                          : HIPBLAS_COMPUTE_32F;
}

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto rocblasStatus = hipshift_rocblasStatus;
static constexpr auto blasLtCompute = hipshift_blasLtCompute;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

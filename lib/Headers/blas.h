/* C++ callers of cublasGemmEx may give a data type where hipBLAS takes only a compute type. */
#ifndef HIPSHIFT_BLAS_H
#define HIPSHIFT_BLAS_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cublas_v2.h>
#else
#include <hipblas/hipblas.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

template <class Type> Type blasComputeType(Type type) { return type; }

#else

inline hipblasComputeType_t blasComputeType(hipblasComputeType_t type) { return type; }

inline hipblasComputeType_t blasComputeType(hipDataType type) {
  switch (type) {
  case HIP_R_16F:
    return HIPBLAS_COMPUTE_16F;
  case HIP_R_32F:
  case HIP_C_32F:
    return HIPBLAS_COMPUTE_32F;
  case HIP_R_64F:
  case HIP_C_64F:
    return HIPBLAS_COMPUTE_64F;
  case HIP_R_32I:
    return HIPBLAS_COMPUTE_32I;
  default:
    return hipblasComputeType_t(15); /* no such type, so the call fails, as cuBLAS's does */
  }
}

#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

// RUN: %check_port

//--- half.cpp
#include <cublas_v2.h>
__half alpha;
// CHECK-DAG: #include <hipblas/hipblas.h>
// CHECK-DAG: #include <hip/hip_fp16.h>

//--- solver.cpp
#include <cusolverDn.h>
cublasHandle_t blas;
// CHECK-DAG: #include <hipsolver/hipsolver.h>
// CHECK-DAG: #include <hipblas/hipblas.h>

// RUN: %check_port --roc
//--- blas.cpp
#include <cublas_v2.h>
// CHECK: #include <rocblas/rocblas.h>
// CHECK-NEXT: #include <hip/hip_runtime.h>
// CHECK-NEXT: #include <hip/hip_complex.h>
#define SCALE cublasZscal
// CHECK: #define SCALE hipshift::casting(rocblas_zscal)
cublasStatus_t f(cublasHandle_t h, cuDoubleComplex *z, void *x, cudaDataType type) {
// CHECK: rocblas_status f(rocblas_handle h, hipDoubleComplex *z, void *x, hipDataType type) {
  SCALE(h, 1, z, z, 1);
  cublasZcopy(h, 1, z + 1, 1, z, 1);
// CHECK: rocblas_zcopy(h, 1, (const rocblas_double_complex *)(z + 1), 1, (rocblas_double_complex *)z, 1);
  return cublasNrm2Ex(h, 1, x, type, 1, x, CUDA_R_32F, CUDA_R_32F);
// CHECK: return rocblas_nrm2_ex(h, 1, x, hipshift::rocblasType(type), 1, x, rocblas_datatype_f32_r, rocblas_datatype_f32_r);
}
//--- batched.cpp
#include <cublas_v2.h>
auto factorise = cublasSgetrfBatched; // EXPECT: warning cuda-name: 'rocSgetrfBatched' differs from 'cublasSgetrfBatched': it calls rocSOLVER
// CHECK: auto factorise = hipshift::rocSgetrfBatched;
//--- lt.cpp
#include <cublasLt.h>
cublasStatus_t f(cublasLtMatmulDesc_t *d) { return ::cublasLtMatmulDescCreate(d, CUBLAS_COMPUTE_32F, CUDA_R_32F); }
// CHECK: rocblas_status f(hipblasLtMatmulDesc_t *d) { return hipshift::rocblasStatus(::hipblasLtMatmulDescCreate(d, HIPBLAS_COMPUTE_32F, HIP_R_32F)); }
//--- sparse.c
#include <cusparse.h>
void f(cusparseHandle_t h, csrilu02Info_t info, cusparseDnMatDescr_t d, cusparseSpMatDescr_t s, cudaDataType type) {
// CHECK: void f(rocsparse_handle h, rocsparse_mat_info info, rocsparse_dnmat_descr d, rocsparse_spmat_descr s, hipDataType type) {
  cusparseCreateDnMat(&d, 1, 1, 1, 0, type, CUSPARSE_ORDER_COL);
// CHECK: rocsparse_create_dnmat_descr(&d, 1, 1, 1, 0, hipshift_rocsparseType(type), rocsparse_order_column);
  cusparseSparseToDense(h, s, d, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, 0);
// CHECK: rocsparse_sparse_to_dense(h, s, d, rocsparse_sparse_to_dense_alg_default, NULL, 0);
  cusparseCreateDnMat(&d, 1, 1, 1, 0, type, 2); // EXPECT: warning enum-number: 'rocsparse_order_row' is 0
}
//--- already.cpp
#include <hipsparse/hipsparse.h>
csrilu02Info_t info;
// NO-COMPILE: it comes out as it is
//--- findings.cpp
#include <cublas.h>
#include <cusolverDn.h>
#include <cusparse.h>
#define COPY(T, ...) cublas##T##copy(__VA_ARGS__)
// CHECK: #define COPY(T, ...) rocblas_##T##copy(__VA_ARGS__)
#define VECTOR(...) cusparseCreateDnVec(__VA_ARGS__) // EXPECT: error call-shape: with every argument written out
auto scale = &cublasCscal; // EXPECT: error call-shape: takes other arguments than 'cublasCscal'
void f(cublasHandle_t h, float *x, cuComplex *z, cusparseDnVecDescr_t *v) {
  cublasScopy(1, x, 1, x, 1); // EXPECT: error call-shape: rocBLAS has only the calls of cublas_v2.h
  COPY(C, h, 1, z, 1, z, 1); // EXPECT: error pasted-name: 'rocblas_ccopy' takes other arguments
  cusparseCreateDnVec(v, 1, x, CUDA_R_8F_E4M3); // EXPECT: error call-shape: has no type for 'CUDA_R_8F_E4M3'
  (void)cusolverDnSsyevdx; // EXPECT: error unsupported-name: port without --roc to get 'hipsolverDnSsyevdx'
}

// RUN: %check_port
#include <cublas_v2.h>
const char *names[] = {"N", "T", "C"};
const char *use(int transposed, cublasOperation_t op, cudaError_t status) {
  op = (cublasOperation_t)transposed; // EXPECT: warning enum-number: numbers the constants
  op = transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
  if (op == CUBLAS_OP_C || status != 0)
    return names[CUBLAS_OP_C]; // EXPECT: warning enum-number: 2 in CUDA and 113 in HIP
  if (op == 1) // EXPECT: warning enum-number: 1 is 'CUBLAS_OP_T' in CUDA
    return "";
  return names[op]; // EXPECT: warning enum-number: this index
}
// CHECK: op = transposed ? HIPBLAS_OP_T : HIPBLAS_OP_N;

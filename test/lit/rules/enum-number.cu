// RUN: %check_port

//--- plain.cu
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

//--- meaning.cu
#include <cublas_v2.h>
#include "elsewhere.h"
typedef cublasOperation_t Operation;
struct Job { Operation op; int n; };
int pick(Job job, Other other, const int *table) {
  auto op = job.op;
  if (op == 2) // EXPECT: warning enum-number: 2 is 'CUBLAS_OP_C' in CUDA
    return table[job.op]; // EXPECT: warning enum-number: this index
  for (int op = 0; op != 1; ++op)
    job.n += table[op];
  switch (job.op) {
  case 1: // EXPECT: warning enum-number: 1 is 'CUBLAS_OP_T' in CUDA
    return 1;
  }
  return job.n == 1 || other.op == 1;
}
// CHECK: typedef hipblasOperation_t Operation;
// NO-COMPILE: a type comes from a header that is not there

//--- assigned.c
#include <cublas_v2.h>
void transpose(cublasOperation_t op) { op = 1; } // EXPECT: warning enum-number: write the constant's name
// CHECK: void transpose(hipblasOperation_t op) { op = 1; }

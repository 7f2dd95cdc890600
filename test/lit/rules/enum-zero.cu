// RUN: %check_port

//--- plain.cpp
#include <cublas_v2.h>
static cublasFillMode_t fill;
// CHECK: static hipblasFillMode_t fill = HIPBLAS_FILL_MODE_LOWER;
struct Job { int n; cublasOperation_t op; };
int rows(cublasOperation_t op, cublasSideMode_t side, cublasStatus_t status, const Job &job) {
  if (!side && job.op)
// CHECK: if (side == HIPBLAS_SIDE_LEFT && job.op != HIPBLAS_OP_N)
    return op ? 7 : 3;
// CHECK: return op != HIPBLAS_OP_N ? 7 : 3;
  auto copy = op;
  bool is_plain = !copy == true;
// CHECK: bool is_plain = (copy == HIPBLAS_OP_N) == true;
  cublasOperation_t first{}, second = cublasOperation_t();
// CHECK: hipblasOperation_t first{HIPBLAS_OP_N}, second = hipblasOperation_t(HIPBLAS_OP_N);
  for (int op = 2; op; --op)
// CHECK: for (int op = 2; op; --op)
    if (status)
// CHECK: if (status)
      return is_plain + (first == second);
  Job empty = {}; // EXPECT: warning enum-zero: this initialiser leaves 'op' zero
  int flag = job.op; // EXPECT: warning enum-zero: is converted to an integer
  return empty.n + flag + (op > 0); // EXPECT: warning enum-zero: 0 in CUDA and 111 in HIP
}

//--- other-meanings.cpp
#include <cublas_v2.h>
#include "elsewhere.h"
template <class T> bool is_set(T value) { return value; } // EXPECT: warning enum-zero: true or false
#define EITHER(test, a, b) ((test) ? a : b) // EXPECT: warning enum-zero: true or false
int pick(cublasOperation_t op, Other other) {
  return is_set(op) + is_set(2) + EITHER(op, 1, 2) + (other.op ? 1 : 2);
}
// CHECK: return is_set(op) + is_set(2) + EITHER(op, 1, 2) + (other.op ? 1 : 2);
// NO-COMPILE: a type comes from a header that is not there

//--- filled.cpp
#include <cstring>
#include <cublas_v2.h>
// CHECK: #include <hipblas/hipblas.h>
struct Shape { int rows; cublasOperation_t left, right[2]; };
struct Set { cublasSideMode_t side; };
void clear(Shape *shape, Set &set, cublasOperation_t *ops) {
  memset(shape, 0, sizeof *shape); // EXPECT: warning enum-zero: this leaves 'left' zero
  std::memset(ops, 0, 2 * sizeof *ops); // EXPECT: warning enum-zero: this writes zeros
  memset(&shape->rows, 0, sizeof(int));
  memset(&set, 0, sizeof set);
  set.side = CUBLAS_SIDE_LEFT;
}

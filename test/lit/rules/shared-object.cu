// RUN: %check_port

//--- alone.cu
struct Box { int count = 0; };
struct Plain { int count; };
__global__ void k(int *x) {
  __shared__ Box boxes[4];
  __shared__ dim3 size;
  __shared__ Plain plain;
  *x = boxes[1].count + size.x + plain.count;
}
// CHECK: __shared__ hipshift::Storage<Box[4]> boxes_storage; auto &boxes = boxes_storage.get();
// CHECK-NEXT: __shared__ hipshift::Storage<dim3> size_storage; auto &size = size_storage.get();
// CHECK-NEXT: __shared__ Plain plain;

//--- global.cu
__shared__ dim3 size; // EXPECT: error shared-object: declare it alone
// CHECK: #include <hip/hip_runtime.h>

//--- meaning.cu
#include "elsewhere.h"
struct box_t { int count = 0; };
struct Cell { int count = 0; };
struct Empty { __device__ Empty() {} };
__global__ void k() {
  struct Cell { int count; };
  __shared__ box_t box;
  __shared__ Cell hidden;
  __shared__ Empty empty;
  __shared__ Other unknown;
}
// CHECK: __shared__ hipshift::Storage<box_t> box_storage; auto &box = box_storage.get();
// CHECK-NEXT: __shared__ Cell hidden;
// CHECK-NEXT: __shared__ Empty empty;
// CHECK-NEXT: __shared__ Other unknown;
// NO-COMPILE: a type comes from a header that is not there

//--- defined-apart.cu
struct Sum { __device__ Sum(); int value; };
__device__ Sum::Sum() : value(0) {}
__global__ void k() { __shared__ Sum sum; }
// CHECK: __global__ void k() { __shared__ hipshift::Storage<Sum> sum_storage; auto &sum = sum_storage.get(); }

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
__shared__ dim3 size; // EXPECT: error shared-object: declare the object on its own
struct Box { int count = 0; };
__global__ void k() { __shared__ struct Nest { Box box; } nest; } // EXPECT: error shared-object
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

//--- others.cu
struct OnHost { OnHost() {} int a; };
struct Reset { __device__ ~Reset() { a = 0; } int a; };
__global__ void k() {
  __shared__ OnHost first;
  __shared__ __align__(16) Reset second;
}
// CHECK: __shared__ hipshift::Storage<OnHost> first_storage; auto &first = first_storage.get();
// CHECK-NEXT: __shared__ __align__(16) hipshift::Storage<Reset> second_storage; auto &second = second_storage.get();

//--- unknown-member.cu
#include "elsewhere.h"
struct Counted { lib::Count count = 0; };
struct Braced { Vector<int> at{1}; };
struct Bare { Count count; };
__global__ void k() {
  __shared__ Counted a;
  __shared__ Braced b;
  __shared__ Bare c;
}
// CHECK: __shared__ hipshift::Storage<Counted> a_storage; auto &a = a_storage.get();
// CHECK-NEXT: __shared__ hipshift::Storage<Braced> b_storage; auto &b = b_storage.get();
// CHECK-NEXT: __shared__ Bare c;
// NO-COMPILE: a type comes from a header that is not there

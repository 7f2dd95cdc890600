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

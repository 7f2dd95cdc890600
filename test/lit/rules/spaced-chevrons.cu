// RUN: %check_port
#include <cuda_runtime.h>
template <int N> constexpr int size = N;
template <class T> __global__ void k(T *) {}
template <class T> struct Box {};
template <class T> int operator<<(Box<T>, int) { return 0; }
template int operator<< <int>(Box<int>, int);
// CHECK: template int operator<< <int>(Box<int>, int);

#define LAUNCH(p) k << < 1, \
  32 >> > (p)
// CHECK: #define LAUNCH(p) k <<< 1, \
// CHECK-NEXT: 32 >>> (p)

void run(int *p, int n) {
  k<<<1, n >> 1>>>(p);
  k<int> << <(n >> 2), 32 >> >(p);
  k < < < 1, size<32> > > > (p);
  k<<<1, 32> >>(p);
  k << /* grid */ <1, 32>>>(p);
  LAUNCH(p);
}
// CHECK: k<<<1, n >> 1>>>(p);
// CHECK-NEXT: k<int> <<<(n >> 2), 32 >>>(p);
// CHECK-NEXT: k <<< 1, size<32> >>> (p);
// CHECK-NEXT: k<<<1, 32>>>(p);
// CHECK-NEXT: k <<< /* grid */ 1, 32>>>(p);

// RUN: env CPATH="%S/../torch/in/torch/include" %check_port
//--- load.cuh
template <class T> __global__ void copy(const T *in, T *out) { *out = __ldg(in); }
// CHECK: template <class T> __global__ void copy(const T *in, T *out) { *out = __ldg(in); }
//--- op.cu
#include <torch/extension.h>
#include "load.cuh"
// CHECK: #include "hipshift/torch_half.h"
void run(torch::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "copy", [&] {
    copy<<<1, 1>>>(x.data_ptr<scalar_t>(), x.data_ptr<scalar_t>());
  });
}
//--- bfloat16.cuh
// NO-COMPILE: it counts on PyTorch's headers for the type
__device__ __nv_bfloat16 first(const __nv_bfloat16 *x) { return __ldg(x); }
// CHECK: #include "hipshift/addresses.h"
//--- floats.cu
#include <torch/extension.h>
__device__ float first(const float *x) { return __ldg(x); }
// CHECK-NOT: {{.*}}torch_half.h{{.*}}
// CHECK: __device__ float first(const float *x) { return __ldg(x); }

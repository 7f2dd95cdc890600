// RUN: %check_port

//--- ported.cu
#include <cuda/std/array>
#include <cuda/std/type_traits>
#include <thrust/system/cuda/execution_policy.h>
namespace lib = cuda::std;
namespace cuda { int own(); }
static_assert(::cuda::std::is_same<lib::array<int, 2>::value_type, int>::value);
void run(cudaStream_t stream) { thrust::cuda::par.on(stream); cuda::own(); }
// CHECK: #include <array>
// CHECK-NEXT: #include <type_traits>
// CHECK-NEXT: #include <thrust/system/hip/execution_policy.h>
// CHECK-NEXT: namespace lib = std;
// CHECK-NEXT: namespace cuda { int own(); }
// CHECK-NEXT: static_assert(::std::is_same<lib::array<int, 2>::value_type, int>::value);
// CHECK-NEXT: void run(hipStream_t stream) { thrust::hip::par.on(stream); cuda::own(); }

//--- lacking.cu
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
cuda::std::atomic_flag counter; // EXPECT: error qualified-name: does not work in device code
__global__ void k() { cg::this_cluster(); } // EXPECT: error qualified-name: 'cooperative_groups::this_cluster' has no
// CHECK: #include <hip/hip_cooperative_groups.h>

//--- identity.cu
#include <cuda/std/functional>
#include <thrust/device_ptr.h>
#include <thrust/iterator/transform_iterator.h>
int first(thrust::device_ptr<int> all) { return *thrust::make_transform_iterator(all, cuda::std::identity()); }
__device__ void clear(int &kept) { cuda::std::identity()(kept) = 0; }
// CHECK: #include "hipshift/identity.h"
// CHECK: __device__ void clear(int &kept) { hipshift::identity()(kept) = 0; }

// RUN: %check_port

//--- vector.cpp
#include <thrust/host_vector.h> // EXPECT: warning host-compiler: 'thrust/host_vector.h' needs the HIP compiler
thrust::host_vector<float> samples(4);
// NO-COMPILE: build/host-as-hip.test builds such a file

//--- weights.h
#include <cuda_bf16.h>
// CHECK: #include <hip/hip_bf16.h>

//--- through_header.cpp
#include "weights.h" // EXPECT: warning host-compiler: 'hip/hip_bf16.h'
// COMPILE: -x hip --cuda-host-only

//--- only_for_nvcc.cpp
#ifdef __CUDACC__
#include <cuda_fp8.h>
#endif
// CHECK: #include <hip/hip_fp8.h>

//--- half_function.cpp
#include <cuda_fp16.h>
unsigned short bits(__half h) { return __half_as_ushort(h); } // EXPECT: warning host-compiler: '__half_as_ushort'
// COMPILE: -x hip --cuda-host-only
// CHECK: #include <hip/hip_fp16.h>

//--- half_sum.cpp
#include <cuda_fp16.h>
__half sum = 0; // EXPECT: warning host-compiler: arithmetic
// NO-COMPILE: half_function.cpp shows that HIP has it
// CHECK: #include <hip/hip_fp16.h>

//--- half_storage.cpp
#include <cuda_fp16.h>
void fill(__half *out, float value) { *out = __float2half(value); }
// CHECK: #include <hip/hip_fp16.h>

//--- product.cpp
#include <cuda_runtime.h>
inline float2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } // EXPECT: warning host-compiler: 'operator*'
// NO-COMPILE: the test of vector-operator does
// CHECK: HIPSHIFT_PREFER inline {{.*}}

//--- aligned.c
#include <cuda_runtime.h>
#include <curand.h>
struct __align__(16) Ray { float3 from; };
_Static_assert(_Alignof(struct Ray) == 16, "");
curandStatus_t stop(curandGenerator_t generator) { return curandDestroyGenerator(generator); }
// CHECK: #include "hipshift/c_types.h"
// CHECK: #include <hiprand/hiprand.h>
// CHECK: #include "hipshift/cuda_macros.h"

//--- states.cpp
#include <curand_kernel.h>
curandState *states;
// CHECK: #include <stdio.h>
// CHECK: #include <hiprand/hiprand_kernel.h>

//--- small.c
#include <cuda_bf16.h> // EXPECT: error host-compiler: cannot be compiled as C
// CHECK: #include <hip/hip_bf16.h>

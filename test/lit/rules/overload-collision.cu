// RUN: %check_port

//--- merged.cu
#include <cuda.h>
#include <string>

bool ok(cudaError_t status) { return status == cudaSuccess; }
bool ok(CUresult status) { return status == CUDA_SUCCESS; }
// CHECK: bool ok(hipError_t status) { return status == hipSuccess; }
// CHECK-NOT: bool ok{{.*}}

typedef CUresult DriverStatus;
std::string name(cudaError_t status, const std::string &prefix) { return prefix; }
[[nodiscard]] __host__
std::string name(DriverStatus status, const std::string &) { // EXPECT: warning overload-collision
  return "driver";
} // the driver's
// CHECK: #if 0 /* in HIP another overload has the same parameter types */
// CHECK-NEXT: {{\[\[}}nodiscard]] __host__
// CHECK: } // the driver's
// CHECK-NEXT: #endif

struct Error {
  explicit Error(cudaError_t status);
  explicit Error(CUresult status);
};
Error::Error(cudaError_t) {}
Error::Error(CUresult) {}
// CHECK: struct Error {
// CHECK-NEXT: explicit Error(hipError_t status);
// CHECK-NEXT: };
// CHECK-NEXT: Error::Error(hipError_t) {}
// CHECK-EMPTY:

template <class T> struct Traits;
template <> struct Traits<cudaError_t> { static constexpr int id = 1; };
template <> struct Traits<CUresult> { static constexpr int id = 2; }; // EXPECT: warning overload-collision

template <class T> int code(T status) { return status; }
template int code<cudaError_t>(cudaError_t);
template int code<CUresult>(CUresult);

void release(void *p) { cudaFree(p); }
void release(CUdeviceptr p) { cuMemFree(p); } // EXPECT: warning overload-collision

void log(cudaError_t, int) {}
void log(CUresult, float) {}
// CHECK: void log(hipError_t, int) {}
// CHECK-NEXT: void log(hipError_t, float) {}

//--- guarded.h
#ifdef WITH_RUNTIME
inline int code(cudaError_t) { return 1; }
#endif
#ifdef WITH_DRIVER
inline int code(CUresult) { return 2; } // EXPECT: warning overload-collision
#endif
#ifdef WITH_RUNTIME
inline int pick(cudaError_t) { return 1; }
#else
inline int pick(CUresult) { return 2; }
#endif
// CHECK: #ifdef WITH_DRIVER
// CHECK-NEXT: #if !defined(WITH_RUNTIME) /* in HIP another overload has the same parameter types */
// CHECK: #else
// CHECK-NEXT: inline int pick(hipError_t) { return 2; }
//--- guarded.cpp
#include <cuda.h>
#include "guarded.h"
int status = code(cuInit(0));
// CHECK: int status = code(hipInit(0));
// COMPILE: -DWITH_DRIVER
// COMPILE: -DWITH_DRIVER -DWITH_RUNTIME

//--- runtime.h
inline int check(cudaError_t) { return 1; }
// CHECK: inline int check(hipError_t) { return 1; }
//--- driver.h
inline int check(CUresult) { return 2; }
// CHECK: inline int check(hipError_t) { return 2; }
//--- beside_header.cpp
#include <cuda.h>
#include "runtime.h"
int check(CUresult) { return 3; } // EXPECT: warning overload-collision
// CHECK: #if 0 {{.*}}
//--- two_headers.cpp
#include <cuda.h>
#include "runtime.h"
#include "driver.h" // EXPECT: error overload-collision: 'runtime.h' and 'driver.h' each define 'check'
// CHECK: #include <hip/hip_runtime.h>

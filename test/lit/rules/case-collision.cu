// RUN: %check_port
#include <cuda.h>
#define NAME(status) case status: return #status

const char *describe(int status, int other) {
  switch (status) {
  case cudaSuccess:
  case CUDA_SUCCESS:
    return "fine";
  case cudaErrorMemoryAllocation:
    switch (other) {
    case CUDA_ERROR_OUT_OF_MEMORY: return "both";
    }
    return "runtime";
  case CUDA_ERROR_OUT_OF_MEMORY: // EXPECT: warning case-collision: have the same value
    return "driver";
#ifdef WITH_RUNTIME
  case cudaErrorNotReady:
#endif
  case cudaErrorUnknown:
    ++other;
  case CUDA_ERROR_NOT_READY: // EXPECT: warning case-collision
    return "later";
  NAME(cudaErrorInvalidValue);
  NAME(CUDA_ERROR_INVALID_VALUE); // EXPECT: warning case-collision
  }
  return "";
}
// CHECK: case hipSuccess:
// CHECK-NEXT: return "fine";
// CHECK: case hipErrorOutOfMemory: return "both";
// CHECK: #if 0 /* the same value as hipErrorMemoryAllocation */
// CHECK-NEXT: case hipErrorOutOfMemory:
// CHECK-NEXT: return "driver";
// CHECK-NEXT: #endif
// CHECK: #if !defined(WITH_RUNTIME) /* the same value as hipErrorNotReady */
// CHECK-NEXT: case hipErrorNotReady:
// CHECK-NEXT: #endif
// CHECK-NEXT: return "later";
// COMPILE: -DWITH_RUNTIME
// COMPILE:

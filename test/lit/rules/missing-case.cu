// RUN: %check_port
#include <cufft.h>
const char *describe(cufftResult status) {
  switch (status) {
  case CUFFT_SUCCESS: return "fine";
  case CUFFT_LICENSE_ERROR:
    return "no licence";
  case CUFFT_NVRTC_FAILURE:
  case CUFFT_EXEC_FAILED:
    return "failed";
  default: return "unknown";
  }
}
// CHECK: case HIPFFT_SUCCESS: return "fine";
// CHECK-NEXT: #if 0 /* HIP has no such value */
// CHECK-NEXT: case CUFFT_LICENSE_ERROR:
// CHECK-NEXT: return "no licence";
// CHECK-NEXT: case CUFFT_NVRTC_FAILURE:
// CHECK-NEXT: #endif
// CHECK-NEXT: case HIPFFT_EXEC_FAILED:

// RUN: %check_port
#include <cuda_egl_interop.h> // EXPECT: error unsupported-header: hipImportExternalMemory
#if __has_include(<cudaVDPAU.h>)
#endif
// CHECK: #include <cuda_egl_interop.h>
// CHECK-NEXT: #if __has_include(<cudaVDPAU.h>)

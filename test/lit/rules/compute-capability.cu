// RUN: %check_port

//--- plain.cu
#include <cstdio>
struct Version { int major; };
bool choose(cudaDeviceProp &gpu, Version own) {
  printf("%d.%d\n", gpu.major, gpu.minor);
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0); // EXPECT: warning compute-capability
  if (own.major > 1 || major > 6)
    return false;
  return gpu.major >= 8; // EXPECT: warning compute-capability: the gfx generation
}
// CHECK: return gpu.major >= 8;

//--- meaning.cu
#include "elsewhere.h"
struct Version { int major; };
struct Device { cudaDeviceProp gpu; };
bool hidden(cudaDeviceProp gpu, Version own) {
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  printf("%d", major);
  for (int major = 0; major < 2; ++major) {
    Version gpu = own;
    if (gpu.major > major)
      return true;
  }
  return false;
}
bool deduced(Device *device) {
  auto &gpu = device->gpu;
  return gpu.major >= 8; // EXPECT: warning compute-capability
}
bool unknown(Other other) { return other.major >= 8; } // EXPECT: warning compute-capability
// CHECK: struct Device { hipDeviceProp_t gpu; };
// NO-COMPILE: a type comes from a header that is not there

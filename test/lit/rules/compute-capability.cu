// RUN: %check_port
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

// RUN: %check_port

//--- gpu.h
#define GPU(name) cuda##name
#define COPY(to, from, way) cudaMemcpy(to, from, 4, cudaMemcpy##way)
#define ATTRIBUTE(name) CU_DEVICE_ATTRIBUTE_##name
// CHECK: #define GPU(name) hip##name
// CHECK-NEXT: #define COPY(to, from, way) hipMemcpy(to, from, 4, hipMemcpy##way)
// CHECK-NEXT: #define ATTRIBUTE(name) hipDeviceAttribute##name

//--- uses.cu
#include <cuda.h>
#include "gpu.h"
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VENDOR cuda
#define OWN(name) cuda##name
#define COUNTER(function) calls_of_##function
// CHECK: #define VENDOR hip
// CHECK-NEXT: #define OWN(name) cuda##name

int cudaTwice(int x) { return 2 * x; }
int calls_of_cudaFree;

int run(void **p, int *n) {
  GPU(DeviceProp) device;
  GPU(Malloc)(p, 4);
  GPU(MallocHost)(p, 4);
  COPY(*p, n, HostToDevice);
  cuDeviceGetAttribute(n, ATTRIBUTE(MAX_THREADS_PER_BLOCK), 0);
  JOIN(VENDOR, Free)(*p);
  JOIN_(cuda, DeviceReset)();
  GPU(ProfilerStop)();
  return OWN(Twice)(COUNTER(cudaFree));
}
// CHECK: GPU(DeviceProp_t) device;
// CHECK-NEXT: GPU(Malloc)(p, 4);
// CHECK-NEXT: GPU(HostMalloc)(p, 4);
// CHECK-NEXT: COPY(*p, n, HostToDevice);
// CHECK-NEXT: hipshift::deviceGetAttribute(n, ATTRIBUTE(MaxThreadsPerBlock), 0);
// CHECK-NEXT: JOIN(VENDOR, Free)(*p);
// CHECK-NEXT: JOIN_(hip, DeviceReset)();
// CHECK-NEXT: hipshift::profilerStop();
// CHECK-NEXT: return OWN(Twice)(COUNTER(cudaFree));

//--- stuck.cu
#include "gpu.h"
#define BOTH(name) cuda##name name
GPU(GraphConditionalHandle) handle; // EXPECT: error pasted-name: 'cudaGraphConditionalHandle', which has no
BOTH(DeviceProp); // EXPECT: error pasted-name: instead of 'hipDeviceProp_t'
// CHECK: #define BOTH(name) hip##name name

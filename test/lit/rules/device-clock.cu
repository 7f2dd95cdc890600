// RUN: %check_port

//--- plain.cu
#include <ctime>
__global__ void k(long long *took) {
  const long long start = clock64(); // EXPECT: warning device-clock: WallClockRate
  *took = clock() - start;
}
clock_t now() { return clock(); }
// CHECK: const long long start = hipshift::ticks();
// CHECK-NEXT: *took = hipshift::ticks() - start;
// CHECK: clock_t now() { return clock(); }

//--- meaning.cu
#include "elsewhere.h"
#define NOW() clock() // EXPECT: warning device-clock: WallClockRate
#define EITHER() clock() // EXPECT: warning device-clock: if this runs on the device
struct Timer { __device__ long read(); };
struct Own { __device__ int clock(); __device__ int read() { return clock(); } };
long Timer::read() { return clock(); }
__global__ void k(Other *took) { auto now = [] { return NOW(); }; *took = now() + EITHER(); }
long host() { return EITHER(); }
// CHECK: #define NOW() hipshift::ticks()
// CHECK-NEXT: #define EITHER() clock()
// CHECK: struct Own { __device__ int clock(); __device__ int read() { return clock(); } };
// CHECK-NEXT: __device__ long Timer::read() { return hipshift::ticks(); }
// NO-COMPILE: a type comes from a header that is not there

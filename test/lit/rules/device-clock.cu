// RUN: %check_port

#include <ctime>
__global__ void k(long long *took) {
  const long long start = clock64(); // EXPECT: warning device-clock: WallClockRate
  *took = clock() - start;
}
clock_t now() { return clock(); }
// CHECK: const long long start = hipshift::ticks();
// CHECK-NEXT: *took = hipshift::ticks() - start;
// CHECK: clock_t now() { return clock(); }

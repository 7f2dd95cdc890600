// RUN: %check_port --warp native

//--- plain.cu
#define WARP_SIZE 32 // EXPECT: warning warp-assumption: this constant
__global__ void sum(float *x, unsigned *votes, int n) {
  int lane = threadIdx.x & 31; // EXPECT: warning warp-assumption: this number
  int warp = threadIdx.x >> 5; // EXPECT: warning warp-assumption: this number
  int words = n / 32, row = threadIdx.x / WARP_SIZE;
  for (int step = 16; step; step /= 2) // EXPECT: warning warp-assumption: this number
    *x += __shfl_down_sync(0xffffffff, *x, step);
  for (int step = warpSize / 2; step; step /= 2)
    *x += __shfl_xor(*x, step);
  *x = __shfl_sync(0xffff, *x, 0); // EXPECT: warning warp-assumption: this mask
  votes[warp] = __ballot_sync(~0u, lane < words); // EXPECT: warning warp-assumption: storing this mask in 32 bits
  unsigned long long all;
  all = __ballot_sync(~0u, lane);
  votes[0] = __popcll(__ballot_sync(~0u, lane));
}
// CHECK: #include "hipshift/warp_native.h"
// CHECK: *x += hipshift::shfl_down_sync(0xffffffff, *x, step);
// CHECK-NEXT: for (int step = warpSize / 2; step; step /= 2)
// CHECK-NEXT: *x += __shfl_xor(*x, step);

//--- meaning.cu
#include "elsewhere.h"
constexpr int Team = 32; // EXPECT: warning warp-assumption: this constant
constexpr int WarpsPerBlock = 32;
using Votes = unsigned long long;
__global__ void k(int *x, Other other) {
  x[threadIdx.x % Team] = WarpsPerBlock;
  auto index = threadIdx.x;
  x[index / 32] = 0; // EXPECT: warning warp-assumption: this number
  for (int index = 0; index < 4; ++index)
    x[index * 32] = 0;
  Votes votes;
  { unsigned votes; }
  votes = __ballot_sync(~0u, *x);
  other.votes = __ballot_sync(~0u, *x); // EXPECT: warning warp-assumption: storing this mask in 32 bits
}
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: a type comes from a header that is not there

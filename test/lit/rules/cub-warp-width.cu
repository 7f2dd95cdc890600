// RUN: %check_port
#include <cub/cub.cuh>
using namespace cub;
using Sum = cub::WarpReduce<int>;
using Narrow = cub::WarpScan<int, 8>;
using Pairs = WarpScan<KeyValuePair<int, int>>;
using Load = cub::WarpLoad<int, 4>;
__global__ void k(unsigned *out) { *out = cub::LaneId(); } // EXPECT: warning cub-warp-width: uses the hardware's width
// CHECK: using Sum = hipcub::WarpReduce<int, 32>;
// CHECK-NEXT: using Narrow = hipcub::WarpScan<int, 8>;
// CHECK-NEXT: using Pairs = WarpScan<KeyValuePair<int, int>, 32>;
// CHECK-NEXT: using Load = hipcub::WarpLoad<int, 4, hipcub::WARP_LOAD_DIRECT, 32>;
static_assert(sizeof(BlockLoad<int, 32, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>::TempStorage));
// CHECK: static_assert(sizeof(BlockLoad<int, 32, 4, hipcub::BLOCK_LOAD_TRANSPOSE>::TempStorage));
constexpr auto chosen = cub::BLOCK_STORE_WARP_TRANSPOSE; // EXPECT: warning cub-warp-width: multiple of 64

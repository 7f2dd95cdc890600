// RUN: %check_port

//--- members.cu
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
struct Pair { int a, b; };
__global__ void k(int *x, Pair pair) {
  cg::grid_group grid = cg::this_grid();
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  int own = grid.block_rank() + cg::this_grid().num_blocks();
  pair = tile.shfl_down(pair, 1);
  own = tile.shfl(own, 0);
  *x = cg::reduce(tile, own, cg::plus<int>()) + cg::inclusive_scan(tile, own);
  auto active = cg::coalesced_threads(); // EXPECT: warning group-member: 64 members
}
// CHECK: int own = hipshift::group_block_rank(grid) + hipshift::group_num_blocks(cg::this_grid());
// CHECK-NEXT: pair = hipshift::group_shfl_down(tile, pair, 1);
// CHECK-NEXT: own = tile.shfl(own, 0);
// CHECK-NEXT: *x = hipshift::group_reduce(tile, own, hipshift::group_plus<int>()) + hipshift::group_inclusive_scan(tile, own);

//--- large.cu
#include <cooperative_groups.h>
using namespace cooperative_groups;
__global__ void k() { tiled_partition<64>(this_thread_block()).sync(); }
// CHECK: #include <hip/hip_cooperative_groups.h>
// CHECK-NEXT: #include "hipshift/tiles.h"

//--- meaning.cu
#include <cooperative_groups.h>
// NO-COMPILE: a header is missing
#include "elsewhere.h"
namespace cg = cooperative_groups;
struct Pair { int a, b; };
struct Plan { __device__ int num_blocks() const; };
constexpr int Size = 64;
__global__ void k(Plan grid, Pair value, Other other) {
  auto own = grid;
  int count = own.num_blocks();
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  {
    auto grid = cg::this_grid();
    float value = grid.num_blocks();
    value = tile.shfl(value, 0);
  }
  value = tile.shfl(value, 0);
  count += grid.num_blocks() + other.block_rank(); // EXPECT: warning group-member: if this is a cooperative group
  cg::tiled_partition<Size>(cg::this_thread_block());
}
// CHECK: int count = own.num_blocks();
// CHECK: float value = hipshift::group_num_blocks(grid);
// CHECK-NEXT: value = tile.shfl(value, 0);
// CHECK: value = hipshift::group_shfl(tile, value, 0);
// CHECK-NEXT: count += grid.num_blocks() + other.block_rank();

//--- widths.cu
#include <cooperative_groups.h>
#include <vector>
namespace cg = cooperative_groups;
__global__ void k(int *x, cg::grid_group *other) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  auto votes = tile.ballot(*x);
// CHECK: auto votes = hipshift::group_ballot(tile, *x);
  auto rank = cg::this_grid().thread_rank() + other->size() * tile.size();
// CHECK-NEXT: auto rank = hipshift::group_thread_rank(cg::this_grid()) + hipshift::group_size(*other) * tile.size();
  static_assert(sizeof votes == 4 && sizeof rank == 8 && sizeof tile.match_any(1) == 4, "");
  x[1] = (~votes == 0) + tile.match_any(1.5) + tile.match_all(*x, x[2]);
}
size_t count(std::vector<int> all) { return all.size(); }
// CHECK: size_t count(std::vector<int> all) { return all.size(); }

//--- barrier.cu
#include <cooperative_groups.h>
__global__ void k() { cooperative_groups::this_grid().barrier_arrive(); } // EXPECT: error group-member: call sync()
// CHECK: #include <hip/hip_cooperative_groups.h>

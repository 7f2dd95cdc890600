#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;

__device__ unsigned held, failed;
#define CLAIM(...) ((__VA_ARGS__) ? (void)atomicAdd(&held, 1) : (void)atomicMax(&failed, __LINE__))

// Three warps fill a buffer, and four others, in other wavefronts, empty it.
__global__ void handOver() {
  __shared__ int buffer[96];
  const int t = threadIdx.x;
  for (int round = 0; round < 5; ++round) {
    if (t >= 128) {
      if (round)
        asm volatile("bar.sync 2, 224;" ::: "memory");
      buffer[t - 128] = 100 * round + t;
      asm volatile("bar.arrive %0, %1;" ::"r"(1), "n"(224) : "memory");
    } else {
      __barrier_sync_count(1, 224);
      CLAIM(buffer[t % 96] == 100 * round + 128 + t % 96);
      // The last arrival stays unanswered, and must not count in the next block or launch.
      asm volatile("barrier.cta.arrive.aligned 2, 224;" ::: "memory");
    }
  }
}

// The two warps of a wavefront come to one statement, but to different barriers.
__global__ void evenAndOddWarps() {
  __shared__ int slots[128];
  const int t = threadIdx.x;
  int count;
  for (int round = 1; round < 4; ++round) {
    slots[t] = t * round;
    asm volatile("bar.sync %0, 64;" ::"r"(3 + t / 32 % 2) : "memory");
    CLAIM(slots[t ^ 64] == (t ^ 64) * round);
    __barrier_sync(0);
  }
  asm("{ .reg .pred p; setp.lt.s32 p, %1, 50; bar.red.popc.u32 %0, 0, p; }" : "=r"(count) : "r"(t));
  CLAIM(count == 50);
}

struct Triple {
  int a, b, c;
};

template <unsigned Size> __device__ int sumOf(const cg::thread_block_tile<Size> &tile, int value) {
  return cg::reduce(tile, value, cg::plus<int>());
}

template <unsigned Size> __global__ void tiles() {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ int slots[256];
  const cg::thread_block block = cg::this_thread_block(scratch);
  const auto tile = cg::tiled_partition<Size>(block);
  const int t = block.thread_rank(), rank = t % Size, first = t - rank;
  CLAIM(tile.thread_rank() == rank && tile.size() == Size);
  CLAIM(tile.meta_group_rank() == t / Size && tile.meta_group_size() == 256 / Size);
  // Each tile goes round another number of times, so none may wait for the others.
  for (int round = 0; round <= t / Size; ++round) {
    slots[t] = t + round;
    tile.sync();
    CLAIM(slots[first + Size - 1 - rank] == first + Size - 1 - rank + round);
    cg::sync(tile);
  }
  CLAIM(sumOf<Size>(tile, t) == first * Size + Size * (Size - 1) / 2);
  CLAIM(cg::reduce(tile, t * 0.5, cg::greater<double>()) == (first + Size - 1) * 0.5);
  CLAIM(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
  CLAIM(cg::exclusive_scan(tile, rank + 1) == rank * (rank + 1) / 2);
  CLAIM(tile.shfl(Triple{0, 0, t}, Size - 3).c == first + Size - 3 && tile.shfl(t, 1) == first + 1);
  CLAIM(tile.any(t == 5) == (first == 0) && tile.all(t != 5) == (first != 0));
  const auto half = cg::tiled_partition<Size / 2>(tile);
  CLAIM(half.meta_group_rank() == rank / (Size / 2) && half.meta_group_size() == 2);
  CLAIM(cg::reduce(half, t, cg::less<int>()) == t - t % (Size / 2));
}

int main() {
  handOver<<<8, 224>>>();
  for (int launch = 0; launch < 4; ++launch)
    handOver<<<1, 224>>>();
  evenAndOddWarps<<<2, 128>>>();
  tiles<64><<<2, dim3(16, 16)>>>();
  tiles<256><<<2, 256>>>();
  unsigned counts[2];
  cudaMemcpyFromSymbol(counts, held, 4);
  cudaMemcpyFromSymbol(counts + 1, failed, 4);
  std::printf("%u held, and the last line that failed is %u\n", counts[0], counts[1]);
}

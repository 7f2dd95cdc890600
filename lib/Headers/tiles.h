/* Cooperative groups' tiles of more than 32 threads. HIP's tiles end at a wavefront, so this adds
 * the larger sizes to its templates. A tile is made of whole wavefronts on every GPU, and its warps
 * meet in shared memory. */
#ifndef HIPSHIFT_TILES_H
#define HIPSHIFT_TILES_H

#include "barriers.h"
#include "groups.h"

#ifdef __NVCC__
HIPSHIFT_BEGIN
using cooperative_groups::block_tile_memory;
HIPSHIFT_END

#elif defined(HIPSHIFT_HAS_DEVICE)
HIPSHIFT_BEGIN

/* The tiles have memory of their own. */
template <unsigned MostThreads = 1024> struct block_tile_memory {};

namespace detail {

struct TileMemory {
  BarrierWord barriers[32];     /* one for each tile of each size */
  unsigned long long slots[32]; /* one for each warp */
};
__device__ inline TileMemory &tile_memory() {
  __shared__ TileMemory memory;
  return memory;
}

__device__ inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <unsigned Size> class WideTile {
public:
  __device__ explicit WideTile(unsigned parent_size) : parent_size(parent_size) {}

  __device__ static constexpr unsigned size() { return Size; }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static unsigned thread_rank() { return rank_in_block() % Size; }
  __device__ unsigned meta_group_rank() const { return rank_in_block() % parent_size / Size; }
  __device__ unsigned meta_group_size() const { return (parent_size + Size - 1) / Size; }

  __device__ static void sync() {
    arrive_at(tile_memory().barriers[(1024 + rank_in_block()) / Size], warps, true);
  }
  /* As in CUDA, every thread must name the same source. */
  template <class T> __device__ static T shfl(T value, unsigned source) {
    return exchange(value, source % 32, source % Size / 32);
  }
  __device__ static int any(int vote) { return reduce(int(vote != 0), group_bit_or<int>()); }
  __device__ static int all(int vote) { return reduce(int(vote != 0), group_bit_and<int>()); }

  template <class T, class Join> __device__ static T reduce(T value, Join join) {
    const T of_one_warp =
        exchange(group_reduce(lanes<32>(), value, join), 0, thread_rank() % warps);
    return group_reduce(lanes<warps>(), of_one_warp, join);
  }
  template <class T, class Join> __device__ static T inclusive_scan(T value, Join join) {
    const T in_warp = group_inclusive_scan(lanes<32>(), value, join);
    const T totals =
        group_inclusive_scan(lanes<warps>(), exchange(in_warp, 31, thread_rank() % warps), join);
    const T earlier = group_shfl(lanes<warps>(), totals, previous_warp());
    return thread_rank() < 32 ? in_warp : join(in_warp, earlier);
  }
  template <class T, class Join> __device__ static T exclusive_scan(T value, Join join) {
    const T own = inclusive_scan(value, join);
    const T in_warp = group_shfl_up(lanes<32>(), own, 1),
            before = exchange(own, 31, previous_warp());
    return thread_rank() % 32 ? in_warp : thread_rank() ? before : T();
  }

private:
  static constexpr unsigned warps = Size / 32;

  template <unsigned Count>
  __device__ static cooperative_groups::thread_block_tile<Count, cooperative_groups::thread_block>
  lanes() {
    return cooperative_groups::tiled_partition<Count>(cooperative_groups::this_thread_block());
  }
  __device__ static unsigned previous_warp() { return (thread_rank() / 32 + warps - 1) % warps; }

  /* Each warp offers the value of one lane, and the thread takes that of one of the tile's warps.
   */
  template <class T> __device__ static T exchange(T value, unsigned lane, unsigned warp) {
    unsigned long long *slots = tile_memory().slots + rank_in_block() / Size * warps;
    unsigned long long words[(sizeof value + 7) / 8] = {};
    HIPSHIFT_COPY(words, (const void *)&value, sizeof value);
    for (unsigned long long &word : words) {
      if (thread_rank() % 32 == lane)
        slots[thread_rank() / 32] = word;
      sync();
      word = slots[warp];
      sync();
    }
    HIPSHIFT_COPY((void *)&value, words, sizeof value);
    return value;
  }

  unsigned parent_size;
};

/* HIP makes its own tiles from a block, and asks their parent's type for a rank and a size. */
template <unsigned Size> struct WideParent : cooperative_groups::thread_block {
  __device__ WideParent() : thread_block(cooperative_groups::this_thread_block()) {}
  __device__ static unsigned thread_rank() { return rank_in_block() % Size; }
  __device__ static unsigned size() { return Size; }
  __device__ static unsigned num_threads() { return Size; }
};

} // namespace detail
HIPSHIFT_END

extern "C++" {
namespace cooperative_groups {

#define HIPSHIFT_TILE(Size)                                                                        \
  template <class Parent>                                                                          \
  class thread_block_tile<Size, Parent> : public hipshift::detail::WideTile<Size> {                \
    using hipshift::detail::WideTile<Size>::WideTile;                                              \
  };                                                                                               \
  template <> class thread_block_tile<Size, void> : public hipshift::detail::WideTile<Size> {      \
  public:                                                                                          \
    __device__ thread_block_tile(const WideTile &tile) : WideTile(tile) {}                         \
  };
HIPSHIFT_TILE(64)
HIPSHIFT_TILE(128)
HIPSHIFT_TILE(256)
HIPSHIFT_TILE(512)
HIPSHIFT_TILE(1024)
#undef HIPSHIFT_TILE

template <unsigned MostThreads>
__device__ inline thread_block this_thread_block(hipshift::block_tile_memory<MostThreads> &) {
  return this_thread_block();
}

template <unsigned Size, hipshift::detail::Requires<(Size > 32)> = 0>
__device__ inline thread_block_tile<Size, thread_block> tiled_partition(const thread_block &block) {
  return thread_block_tile<Size, thread_block>(block.size());
}

template <unsigned Size, unsigned Whole, class Parent, hipshift::detail::Requires<(Size > 32)> = 0>
__device__ inline thread_block_tile<Size, thread_block_tile<Whole, Parent>>
tiled_partition(const thread_block_tile<Whole, Parent> &) {
  return thread_block_tile<Size, thread_block_tile<Whole, Parent>>(Whole);
}

template <unsigned Size, unsigned Whole, class Parent,
          hipshift::detail::Requires<(Size <= 32 && Whole > 32)> = 0>
__device__ inline thread_block_tile<Size, hipshift::detail::WideParent<Whole>>
tiled_partition(const thread_block_tile<Whole, Parent> &) {
  using Base = thread_block_tile<Size, hipshift::detail::WideParent<Whole>>;
  struct Tile : Base {
    __device__ Tile() : Base(hipshift::detail::WideParent<Whole>()) {}
  };
  return Tile();
}

} // namespace cooperative_groups
}
#endif
#endif

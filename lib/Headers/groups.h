/* The collectives and members that HIP's cooperative groups lack. */
#ifndef HIPSHIFT_GROUPS_H
#define HIPSHIFT_GROUPS_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
#ifdef __NVCC__
#include <cooperative_groups.h>
#else
#include <hip/hip_cooperative_groups.h>
#endif

HIPSHIFT_BEGIN

namespace detail {
template <bool> struct Requirement {};
template <> struct Requirement<true> : Given<int> {};
template <bool Holds> using Requires = typename Requirement<Holds>::Type;
} // namespace detail

/* As in CUDA, `less` and `greater` give the operand, not a truth value. */
#define HIPSHIFT_OPERATOR(name, result)                                                            \
  template <class T> struct name {                                                                 \
    __device__ T operator()(T a, T b) const { return result; }                                     \
  };
HIPSHIFT_OPERATOR(group_plus, a + b)
HIPSHIFT_OPERATOR(group_less, b < a ? b : a)
HIPSHIFT_OPERATOR(group_greater, a < b ? b : a)
HIPSHIFT_OPERATOR(group_bit_and, (a & b))
HIPSHIFT_OPERATOR(group_bit_or, (a | b))
HIPSHIFT_OPERATOR(group_bit_xor, (a ^ b))
#undef HIPSHIFT_OPERATOR

/* The shuffles of a tile or a coalesced group, for a value of any type. */
#define HIPSHIFT_SHUFFLE(name)                                                                     \
  template <class Group, class T>                                                                  \
  __device__ inline T group_##name(const Group &group, T value, int lane) {                        \
    int words[(sizeof value + 3) / 4] = {};                                                        \
    HIPSHIFT_COPY(words, (const void *)&value, sizeof value);                                      \
    for (int &word : words)                                                                        \
      word = group.name(word, lane);                                                               \
    HIPSHIFT_COPY((void *)&value, words, sizeof value);                                            \
    return value;                                                                                  \
  }
HIPSHIFT_SHUFFLE(shfl)
HIPSHIFT_SHUFFLE(shfl_up)
HIPSHIFT_SHUFFLE(shfl_down)
HIPSHIFT_SHUFFLE(shfl_xor)
#undef HIPSHIFT_SHUFFLE

template <class Group, class T, class Join = group_plus<T>>
__device__ inline T group_inclusive_scan(const Group &group, T value, Join join = Join()) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T earlier = group_shfl_up(group, value, step);
    if (group.thread_rank() >= step)
      value = join(value, earlier);
  }
  return value;
}

template <class Group, class T, class Join = group_plus<T>>
__device__ inline T group_exclusive_scan(const Group &group, T value, Join join = Join()) {
  const T earlier = group_shfl_up(group, group_inclusive_scan(group, value, join), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}

/* A tile joins its values in CUDA's order, so that sums of floats round alike. */
template <unsigned Size, class Parent, class T, class Join, detail::Requires<(Size <= 32)> = 0>
__device__ inline T group_reduce(const cooperative_groups::thread_block_tile<Size, Parent> &tile,
                                 T value, Join join) {
  for (unsigned step = Size / 2; step; step /= 2)
    value = join(value, group_shfl_xor(tile, value, step));
  return value;
}

template <class T, class Join>
__device__ inline T group_reduce(const cooperative_groups::coalesced_group &group, T value,
                                 Join join) {
  return group_shfl(group, group_inclusive_scan(group, value, join), group.size() - 1);
}

/* The tiles of tiles.h, which span several warps, have these as members. */
#define HIPSHIFT_WIDE(name)                                                                        \
  template <unsigned Size, class Parent, class T, class Join = group_plus<T>,                      \
            detail::Requires<(Size > 32)> = 0>                                                     \
  __device__ inline T group_##name(                                                                \
      const cooperative_groups::thread_block_tile<Size, Parent> &tile, T value,                    \
      Join join = Join()) {                                                                        \
    return tile.name(value, join);                                                                 \
  }
HIPSHIFT_WIDE(reduce)
HIPSHIFT_WIDE(inclusive_scan)
HIPSHIFT_WIDE(exclusive_scan)
#undef HIPSHIFT_WIDE

#ifdef __NVCC__
HIPSHIFT_FORWARD(group_labeled_partition, cooperative_groups::labeled_partition)
#else
template <class Group, class Label>
__device__ inline cooperative_groups::coalesced_group group_labeled_partition(const Group &group,
                                                                              Label label) {
  /* Only a derived class may make a group from a mask of the wavefront's lanes. */
  struct Members : cooperative_groups::coalesced_group {
    __device__ explicit Members(unsigned long long lanes) : coalesced_group(lanes) {}
  };
  const auto own = bits<unsigned long long>(label);
  unsigned long long lanes = 0;
  for (unsigned rank = 0; rank < group.size(); ++rank) {
    const unsigned lane = group_shfl(group, __lane_id(), rank);
    lanes |= (unsigned long long)(group_shfl(group, own, rank) == own) << lane;
  }
  return Members(lanes);
}
#endif

/* A tile's votes have 32 bits. Those of a coalesced group have 64, as it may have as many members.
 */
#ifdef __NVCC__
#define HIPSHIFT_VOTE(name)                                                                        \
  template <class Group, class... Args>                                                            \
  __device__ inline unsigned group_##name(const Group &group, Args &&...args) {                    \
    return group.name(args...);                                                                    \
  }
HIPSHIFT_VOTE(ballot)
HIPSHIFT_VOTE(match_any)
HIPSHIFT_VOTE(match_all)
#undef HIPSHIFT_VOTE
#else
template <unsigned Size, class Parent>
__device__ inline unsigned group_ballot(const cooperative_groups::thread_block_tile<Size, Parent> &,
                                        int vote) {
  return unsigned(__builtin_amdgcn_ballot_w64(vote != 0) >> (__lane_id() & ~(Size - 1))) &
         unsigned((1ull << Size % 64) - 1);
}

__device__ inline unsigned long long group_ballot(const cooperative_groups::coalesced_group &group,
                                                  int vote) {
  unsigned long long votes = 0;
  for (unsigned rank = 0; rank < group.size(); ++rank)
    votes |= (unsigned long long)group.shfl(int(vote != 0), rank) << rank;
  return votes;
}

/* Values match by their bits. */
template <class Group, class T>
__device__ inline auto group_match_any(const Group &group, T value) {
  const auto own = bits<unsigned long long>(value);
  decltype(group_ballot(group, 0)) matches = 0;
  for (unsigned rank = 0; rank < group.size(); ++rank)
    matches |= decltype(matches)(group_shfl(group, own, rank) == own) << rank;
  return matches;
}

template <class Group, class T>
__device__ inline auto group_match_all(const Group &group, T value, int &same) {
  const auto own = bits<unsigned long long>(value);
  const auto members = group_ballot(group, 1);
  same = group_ballot(group, group_shfl(group, own, 0) == own) == members;
  return same ? members : 0;
}
#endif

template <class Group, class Function, class... Args>
__device__ inline void group_invoke_one(const Group &group, Function &&function, Args &&...args) {
  if (group.thread_rank() == 0)
    function(static_cast<Args &&>(args)...);
}

template <class Group, class Function, class... Args>
__device__ inline auto group_invoke_one_broadcast(const Group &group, Function &&function,
                                                  Args &&...args) {
  auto result = decltype(function(static_cast<Args &&>(args)...))();
  if (group.thread_rank() == 0)
    result = function(static_cast<Args &&>(args)...);
  return group_shfl(group, result, 0);
}

/* The copy is done at once, which an asynchronous one may be too. */
template <class Group, class T>
__device__ inline void group_memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes; i += group.size())
    ((char *)to)[i] = ((const char *)from)[i];
}
template <class Group, class T>
__device__ inline void group_memcpy_async(const Group &group, T *to, size_t room, const T *from,
                                          size_t count) {
  group_memcpy_async(group, to, from, sizeof(T) * (room < count ? room : count));
}
template <class Group> __device__ inline void group_wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group>
__device__ inline void group_wait_prior(const Group &group) {
  group.sync();
}

/* Members of a grid and of a block. */
#define HIPSHIFT_MEMBER(Group, Result, name, ...)                                                  \
  __device__ inline Result group_##name(const cooperative_groups::Group &group) {                  \
    return (void)group, __VA_ARGS__;                                                               \
  }
HIPSHIFT_MEMBER(grid_group, unsigned long long, block_rank,
                ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x)
HIPSHIFT_MEMBER(grid_group, unsigned long long, num_blocks,
                (unsigned long long)gridDim.x *gridDim.y *gridDim.z)
HIPSHIFT_MEMBER(grid_group, dim3, block_index, dim3(blockIdx.x, blockIdx.y, blockIdx.z))
HIPSHIFT_MEMBER(grid_group, dim3, dim_blocks, dim3(gridDim.x, gridDim.y, gridDim.z))
HIPSHIFT_MEMBER(grid_group, dim3, dim_threads,
                dim3(gridDim.x *blockDim.x, gridDim.y *blockDim.y, gridDim.z *blockDim.z))
HIPSHIFT_MEMBER(grid_group, dim3, thread_index,
                dim3(blockIdx.x *blockDim.x + threadIdx.x, blockIdx.y *blockDim.y + threadIdx.y,
                     blockIdx.z *blockDim.z + threadIdx.z))
HIPSHIFT_MEMBER(grid_group, unsigned long long, num_threads,
                group_num_blocks(group) * blockDim.x * blockDim.y * blockDim.z)
HIPSHIFT_MEMBER(grid_group, unsigned long long, size, group_num_threads(group))
HIPSHIFT_MEMBER(grid_group, unsigned long long, thread_rank,
                ((group_block_rank(group) * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) *
                        blockDim.x +
                    threadIdx.x)
HIPSHIFT_MEMBER(thread_block, dim3, dim_threads, dim3(blockDim.x, blockDim.y, blockDim.z))
#undef HIPSHIFT_MEMBER

HIPSHIFT_END
#endif
#endif

/* PyTorch's warp functions, for warps of 32 lanes. In its build for ROCm they span the wavefront.
 */
#ifndef HIPSHIFT_TORCH_WARP_H
#define HIPSHIFT_TORCH_WARP_H

#include "warp.h"

#ifdef HIPSHIFT_HAS_DEVICE
#include <limits>

HIPSHIFT_BEGIN
namespace aten {

__device__ inline int lane() { return laneid(); }
__device__ inline unsigned ballot(int vote, unsigned mask = ~0u) { return ballot_sync(mask, vote); }

/* The value moves as words, since CUDA has no shuffle of at::Half or c10::complex. */
#define HIPSHIFT_ATEN_SHUFFLE(name, Lane)                                                          \
  template <class T>                                                                               \
  __device__ inline T name(T value, Lane lane, int width = 32, unsigned mask = ~0u) {              \
    int words[(sizeof value + 3) / 4] = {};                                                        \
    HIPSHIFT_COPY(words, (const void *)&value, sizeof value);                                      \
    for (int &word : words)                                                                        \
      word = name##_sync(mask, word, lane, width);                                                 \
    HIPSHIFT_COPY((void *)&value, words, sizeof value);                                            \
    return value;                                                                                  \
  }
HIPSHIFT_ATEN_SHUFFLE(shfl, int)
HIPSHIFT_ATEN_SHUFFLE(shfl_up, unsigned)
HIPSHIFT_ATEN_SHUFFLE(shfl_down, unsigned)
HIPSHIFT_ATEN_SHUFFLE(shfl_xor, int)
#undef HIPSHIFT_ATEN_SHUFFLE

/* Each reduction gives its result to the first thread only. */

template <class T> __device__ inline T warp_sum(T value) {
  for (unsigned step = 16; step; step /= 2)
    value += aten::shfl_down(value, step);
  return value;
}

/* NaN wins. */
template <class T> __device__ inline T warp_max(T value) {
  for (unsigned step = 16; step; step /= 2) {
    const T other = aten::shfl_down(value, step);
    value = other != other || value < other ? other : value;
  }
  return value;
}

/* The shape of a block, as PyTorch's Block1D and Block2D give it. */
struct Row {
  __device__ static int Tid() { return threadIdx.x; }
};

template <class Block, class T, class Reduce>
__device__ inline T over_block(T value, T *shared, T nothing, Reduce reduce) {
  const int thread = Block::Tid();
  /* Only a block of several rows has such threads. The barrier also ends an earlier reduction. */
  const int warps =
      blockDim.x * (__syncthreads_or(thread >= int(blockDim.x)) ? blockDim.y : 1) / 32;
  value = reduce(value);
  if (thread % 32 == 0)
    shared[thread / 32] = value;
  __syncthreads();
  return thread < 32 ? reduce(thread < warps ? shared[thread] : nothing) : nothing;
}

template <class T, class Block = Row> __device__ inline T block_sum(T value, T *shared) {
  return over_block<Block>(value, shared, T(0), [](T a) { return warp_sum(a); });
}

template <class T, class Block = Row> __device__ inline T block_max(T value, T *shared) {
  return over_block<Block>(value, shared, T(std::numeric_limits<T>::lowest()),
                           [](T a) { return warp_max(a); });
}

} // namespace aten
HIPSHIFT_END
#endif
#endif

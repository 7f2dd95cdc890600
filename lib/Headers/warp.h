/* CUDA's shuffles and votes, for warps of 32 lanes on any AMD GPU. A wavefront of 64 lanes acts as
 * two warps: a shuffle stays within the caller's half, and a vote counts that half.
 *
 * HIP's own *_sync functions do not serve, as they trap unless the mask names exactly the active
 * lanes of the whole wavefront. */
#ifndef HIPSHIFT_WARP_H
#define HIPSHIFT_WARP_H

#if defined(__NVCC__) || defined(__HIPCC__)
#ifndef __NVCC__
#include <hip/hip_runtime.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#ifdef __NVCC__

#define HIPSHIFT_FORWARD(name)                                                                     \
  template <class... Args> __device__ inline auto name(Args... args) { return __##name(args...); }
HIPSHIFT_FORWARD(shfl_sync)
HIPSHIFT_FORWARD(shfl_up_sync)
HIPSHIFT_FORWARD(shfl_down_sync)
HIPSHIFT_FORWARD(shfl_xor_sync)
HIPSHIFT_FORWARD(ballot_sync)
HIPSHIFT_FORWARD(any_sync)
HIPSHIFT_FORWARD(all_sync)
#undef HIPSHIFT_FORWARD
__device__ inline unsigned activemask() { return __activemask(); }
__device__ inline void syncwarp(unsigned mask = ~0u) { __syncwarp(mask); }

#else

namespace detail {

__device__ inline unsigned wavefront_lane() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}

/* Where the caller's warp starts in its wavefront. The optimiser folds the test. */
__device__ inline unsigned warp_start() {
  return __builtin_amdgcn_wavefrontsize() == 64 ? wavefront_lane() & 32 : 0;
}

__device__ inline unsigned lane() { return wavefront_lane() & 31; }

/* CUDA has no shuffle of these types, so they become int. */
template <class T> struct Shuffled {
  using type = T;
};
template <> struct Shuffled<bool> {
  using type = int;
};
template <> struct Shuffled<char> {
  using type = int;
};
template <> struct Shuffled<signed char> {
  using type = int;
};
template <> struct Shuffled<unsigned char> {
  using type = int;
};
template <> struct Shuffled<short> {
  using type = int;
};
template <> struct Shuffled<unsigned short> {
  using type = int;
};

template <class T>
__device__ inline typename Shuffled<T>::type from_lane(T given, unsigned source) {
  typename Shuffled<T>::type value = given;
  int words[(sizeof value + 3) / 4] = {};
  __builtin_memcpy(words, (const void *)&value, sizeof value);
  for (int &word : words)
    word = __builtin_amdgcn_ds_bpermute((warp_start() + source) * 4, word);
  __builtin_memcpy((void *)&value, words, sizeof value);
  return value;
}

} // namespace detail

/* As on NVIDIA's GPUs, only the low five bits of a lane number, distance or pattern count. */

template <class T> __device__ inline auto shfl_sync(unsigned, T value, int source, int width = 32) {
  return detail::from_lane(value, (detail::lane() & -width) | (source & (width - 1) & 31));
}

template <class T>
__device__ inline auto shfl_up_sync(unsigned, T value, unsigned distance, int width = 32) {
  const unsigned self = detail::lane(), step = distance & 31;
  return detail::from_lane(value, (self & (width - 1)) < step ? self : self - step);
}

template <class T>
__device__ inline auto shfl_down_sync(unsigned, T value, unsigned distance, int width = 32) {
  const unsigned self = detail::lane(), source = self + (distance & 31);
  return detail::from_lane(value, source > (self | ((width - 1) & 31)) ? self : source);
}

template <class T>
__device__ inline auto shfl_xor_sync(unsigned, T value, int pattern, int width = 32) {
  const unsigned self = detail::lane(), source = self ^ (pattern & 31);
  return detail::from_lane(value, source > (self | ((width - 1) & 31)) ? self : source);
}

__device__ inline unsigned ballot_sync(unsigned mask, int vote) {
  return unsigned(__builtin_amdgcn_ballot_w64(vote != 0) >> detail::warp_start()) & mask;
}
__device__ inline int any_sync(unsigned mask, int vote) { return ballot_sync(mask, vote) != 0; }
__device__ inline int all_sync(unsigned mask, int vote) { return ballot_sync(mask, !vote) == 0; }
__device__ inline unsigned activemask() { return ballot_sync(~0u, 1); }

/* The lanes of a wavefront run in step, so only the order of memory accesses is left to keep. */
__device__ inline void syncwarp(unsigned = ~0u) { __syncwarp(); }

#endif

/* The forms from before CUDA 9, which take no mask. */

template <class T> __device__ inline auto shfl(T value, int source, int width = 32) {
  return shfl_sync(activemask(), value, source, width);
}
template <class T> __device__ inline auto shfl_up(T value, unsigned distance, int width = 32) {
  return shfl_up_sync(activemask(), value, distance, width);
}
template <class T> __device__ inline auto shfl_down(T value, unsigned distance, int width = 32) {
  return shfl_down_sync(activemask(), value, distance, width);
}
template <class T> __device__ inline auto shfl_xor(T value, int pattern, int width = 32) {
  return shfl_xor_sync(activemask(), value, pattern, width);
}
__device__ inline unsigned ballot(int vote) { return ballot_sync(activemask(), vote); }
__device__ inline int any(int vote) { return any_sync(activemask(), vote); }
__device__ inline int all(int vote) { return all_sync(activemask(), vote); }

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
#endif

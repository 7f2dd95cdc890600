/* CUDA's shuffles, votes, matches and reductions, for warps of 32 lanes on any AMD GPU. A wavefront
 * of 64 lanes acts as two warps: a shuffle stays within the caller's half, and a vote counts that
 * half.
 *
 * HIP's own *_sync functions do not serve, as they trap unless the mask names exactly the active
 * lanes of the whole wavefront. */
#ifndef HIPSHIFT_WARP_H
#define HIPSHIFT_WARP_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

#ifdef __NVCC__

HIPSHIFT_FORWARD(shfl_sync, __shfl_sync)
HIPSHIFT_FORWARD(shfl_up_sync, __shfl_up_sync)
HIPSHIFT_FORWARD(shfl_down_sync, __shfl_down_sync)
HIPSHIFT_FORWARD(shfl_xor_sync, __shfl_xor_sync)
HIPSHIFT_FORWARD(ballot_sync, __ballot_sync)
HIPSHIFT_FORWARD(any_sync, __any_sync)
HIPSHIFT_FORWARD(all_sync, __all_sync)
HIPSHIFT_FORWARD(uni_sync, __uni_sync)
HIPSHIFT_FORWARD(match_any_sync, __match_any_sync)
HIPSHIFT_FORWARD(match_all_sync, __match_all_sync)
HIPSHIFT_FORWARD(reduce_add_sync, __reduce_add_sync)
HIPSHIFT_FORWARD(reduce_min_sync, __reduce_min_sync)
HIPSHIFT_FORWARD(reduce_max_sync, __reduce_max_sync)
HIPSHIFT_FORWARD(reduce_and_sync, __reduce_and_sync)
HIPSHIFT_FORWARD(reduce_or_sync, __reduce_or_sync)
HIPSHIFT_FORWARD(reduce_xor_sync, __reduce_xor_sync)
__device__ inline unsigned laneid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % 32;
}
__device__ inline unsigned activemask() { return __activemask(); }
__device__ inline void syncwarp(unsigned mask = ~0u) { __syncwarp(mask); }

#else

namespace detail {

__device__ inline unsigned wavefront_lane() {
  const unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return __builtin_amdgcn_wavefrontsize() == 64 ? __builtin_amdgcn_mbcnt_hi(~0u, low) : low;
}

/* Where the caller's warp starts in its wavefront. The optimiser folds the test. */
__device__ inline unsigned warp_start() {
  return __builtin_amdgcn_wavefrontsize() == 64 ? wavefront_lane() & 32 : 0;
}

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

/* `source` is a lane of the wavefront. */
template <class T>
__device__ inline typename Shuffled<T>::type from_lane(T given, unsigned source) {
  typename Shuffled<T>::type value = given;
  int words[(sizeof value + 3) / 4] = {};
  __builtin_memcpy(words, (const void *)&value, sizeof value);
  for (int &word : words)
    word = __builtin_amdgcn_ds_bpermute(source * 4, word);
  __builtin_memcpy((void *)&value, words, sizeof value);
  return value;
}

} // namespace detail

__device__ inline unsigned laneid() { return detail::wavefront_lane() & 31; }

/* As on NVIDIA's GPUs, only the low five bits of a lane number, distance or pattern count. */

template <class T> __device__ inline auto shfl_sync(unsigned, T value, int source, int width = 32) {
  const unsigned last = (width - 1) & 31;
  return detail::from_lane(value, (detail::wavefront_lane() & ~last) | (source & last));
}

template <class T>
__device__ inline auto shfl_up_sync(unsigned, T value, unsigned distance, int width = 32) {
  const unsigned self = detail::wavefront_lane(), step = distance & 31;
  return detail::from_lane(value, self - ((self & (width - 1) & 31) < step ? 0 : step));
}

template <class T>
__device__ inline auto shfl_down_sync(unsigned, T value, unsigned distance, int width = 32) {
  const unsigned self = detail::wavefront_lane(), step = distance & 31, last = (width - 1) & 31;
  return detail::from_lane(value, self + (int(self & last) > int(last - step) ? 0 : step));
}

template <class T>
__device__ inline auto shfl_xor_sync(unsigned, T value, int pattern, int width = 32) {
  const unsigned self = detail::wavefront_lane(), source = self ^ (pattern & 31);
  const bool is_beyond = ((width - 1) & 31) != 31 && source > (self | ((width - 1) & 31));
  return detail::from_lane(value, is_beyond ? self : source);
}

__device__ inline unsigned ballot_sync(unsigned mask, int vote) {
  return unsigned(__builtin_amdgcn_ballot_w64(vote != 0) >> detail::warp_start()) & mask;
}
__device__ inline int any_sync(unsigned mask, int vote) { return ballot_sync(mask, vote) != 0; }
__device__ inline int all_sync(unsigned mask, int vote) { return ballot_sync(mask, !vote) == 0; }
__device__ inline unsigned activemask() { return ballot_sync(~0u, 1); }
__device__ inline int uni_sync(unsigned mask, int vote) {
  return ballot_sync(mask, vote) == 0 || ballot_sync(mask, !vote) == 0;
}

/* Values match by their bits. Each round settles the lanes that match the first one left. */
template <class T> __device__ inline unsigned match_any_sync(unsigned mask, T value) {
  const auto own = bits<detail::Unsigned<T>>(value);
  unsigned result = 0;
  for (unsigned left = ballot_sync(mask, 1); left;) {
    const bool matches = shfl_sync(mask, own, __builtin_ctz(left)) == own;
    const unsigned group = ballot_sync(mask, matches);
    result = matches ? group : result;
    left &= ~group;
  }
  return result;
}

template <class T> __device__ inline unsigned match_all_sync(unsigned mask, T value, int *same) {
  const auto own = bits<detail::Unsigned<T>>(value);
  const unsigned members = ballot_sync(mask, 1);
  *same = all_sync(mask, shfl_sync(mask, own, __builtin_ctz(members)) == own);
  return *same ? members : 0;
}

namespace detail {

template <class T, class Join> __device__ inline T reduce_lanes(unsigned mask, T value, Join join) {
  unsigned left = ballot_sync(mask, 1);
  if (left == ~0u) {
    for (int step = 16; step; step /= 2)
      value = join(value, shfl_xor_sync(mask, value, step));
    return value;
  }
  T result = shfl_sync(mask, value, __builtin_ctz(left));
  while (left &= left - 1)
    result = join(result, shfl_sync(mask, value, __builtin_ctz(left)));
  return result;
}

} // namespace detail

#define HIPSHIFT_REDUCE(T, name, joined)                                                           \
  __device__ inline T name(unsigned mask, T value) {                                               \
    return detail::reduce_lanes(mask, value, [](T a, T b) -> T { return joined; });                \
  }
HIPSHIFT_REDUCE(int, reduce_add_sync, unsigned(a) + unsigned(b))
HIPSHIFT_REDUCE(int, reduce_min_sync, b < a ? b : a)
HIPSHIFT_REDUCE(int, reduce_max_sync, a < b ? b : a)
HIPSHIFT_REDUCE(unsigned, reduce_add_sync, a + b)
HIPSHIFT_REDUCE(unsigned, reduce_min_sync, b < a ? b : a)
HIPSHIFT_REDUCE(unsigned, reduce_max_sync, a < b ? b : a)
HIPSHIFT_REDUCE(unsigned, reduce_and_sync, (a & b))
HIPSHIFT_REDUCE(unsigned, reduce_or_sync, (a | b))
HIPSHIFT_REDUCE(unsigned, reduce_xor_sync, (a ^ b))
#undef HIPSHIFT_REDUCE

/* The lanes of a wavefront run in step, so only the order of memory accesses is left to keep. */
__device__ inline void syncwarp(unsigned = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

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

/* PTX's registers of these names. */

__device__ inline unsigned lanemask_eq() { return 1u << laneid(); }
__device__ inline unsigned lanemask_lt() { return lanemask_eq() - 1; }
__device__ inline unsigned lanemask_le() { return lanemask_lt() | lanemask_eq(); }
__device__ inline unsigned lanemask_ge() { return ~lanemask_lt(); }
__device__ inline unsigned lanemask_gt() { return ~lanemask_le(); }
__device__ inline unsigned warpid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}

HIPSHIFT_END
#endif
#endif

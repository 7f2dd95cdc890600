/* CUDA's warp functions over a whole wavefront, of 32 or 64 lanes. A mask of 32 ones names every
 * lane, and masks come back with 64 bits. */
#ifndef HIPSHIFT_WARP_NATIVE_H
#define HIPSHIFT_WARP_NATIVE_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_NATIVE_ABI {

#ifdef __NVCC__

#define HIPSHIFT_MASKED(name) HIPSHIFT_FORWARD(name, __##name)
#define HIPSHIFT_SHUFFLE(name) HIPSHIFT_MASKED(name##_sync)
HIPSHIFT_MASKED(ballot_sync)
HIPSHIFT_MASKED(any_sync)
HIPSHIFT_MASKED(all_sync)
HIPSHIFT_MASKED(uni_sync)
HIPSHIFT_MASKED(match_any_sync)
HIPSHIFT_MASKED(match_all_sync)
HIPSHIFT_MASKED(syncwarp)

#else

using LaneMask = unsigned long long;

/* The lanes that a mask names and that are here, which is what HIP's functions insist on. */
__device__ inline LaneMask ballot_sync(LaneMask mask, int vote) {
  return __ballot(vote) & (unsigned(mask) == ~0u && (mask >> 32) == 0 ? ~0ull : mask);
}
__device__ inline int any_sync(LaneMask mask, int vote) { return ballot_sync(mask, vote) != 0; }
__device__ inline int all_sync(LaneMask mask, int vote) { return ballot_sync(mask, !vote) == 0; }
__device__ inline int uni_sync(LaneMask mask, int vote) {
  return !any_sync(mask, vote) || all_sync(mask, vote);
}
template <class T> __device__ inline LaneMask match_any_sync(LaneMask mask, T value) {
  return __match_any_sync(ballot_sync(mask, 1), bits<detail::Unsigned<T>>(value));
}
template <class T> __device__ inline LaneMask match_all_sync(LaneMask mask, T value, int *same) {
  return __match_all_sync(ballot_sync(mask, 1), bits<detail::Unsigned<T>>(value), same);
}
__device__ inline void syncwarp(LaneMask) { __syncwarp(); }

#define HIPSHIFT_MASKED(name)                                                                      \
  template <class T> __device__ inline T name(LaneMask mask, T value) {                            \
    return __##name(ballot_sync(mask, 1), value);                                                  \
  }
#define HIPSHIFT_SHUFFLE(name)                                                                     \
  template <class T>                                                                               \
  __device__ inline auto name##_sync(LaneMask, T value, int lane, int width = warpSize) {          \
    return __##name(value, lane, width);                                                           \
  }

#endif

HIPSHIFT_SHUFFLE(shfl)
HIPSHIFT_SHUFFLE(shfl_up)
HIPSHIFT_SHUFFLE(shfl_down)
HIPSHIFT_SHUFFLE(shfl_xor)
HIPSHIFT_MASKED(reduce_add_sync)
HIPSHIFT_MASKED(reduce_min_sync)
HIPSHIFT_MASKED(reduce_max_sync)
HIPSHIFT_MASKED(reduce_and_sync)
HIPSHIFT_MASKED(reduce_or_sync)
HIPSHIFT_MASKED(reduce_xor_sync)
#undef HIPSHIFT_SHUFFLE
#undef HIPSHIFT_MASKED

/* PTX's registers of these names. */

__device__ inline unsigned warpid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / warpSize;
}
__device__ inline unsigned laneid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

} // namespace HIPSHIFT_NATIVE_ABI
} // namespace hipshift
}
#endif
#endif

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

#define HIPSHIFT_SHUFFLE(name) HIPSHIFT_FORWARD(name##_sync, __##name##_sync)
#define HIPSHIFT_REDUCE(name, ...) HIPSHIFT_FORWARD(name##_sync, __##name##_sync)
HIPSHIFT_FORWARD(ballot_sync, __ballot_sync)
HIPSHIFT_FORWARD(any_sync, __any_sync)
HIPSHIFT_FORWARD(all_sync, __all_sync)
HIPSHIFT_FORWARD(uni_sync, __uni_sync)
HIPSHIFT_FORWARD(match_any_sync, __match_any_sync)
HIPSHIFT_FORWARD(match_all_sync, __match_all_sync)
__device__ inline void syncwarp(unsigned mask = ~0u) { __syncwarp(mask); }

#else

using LaneMask = unsigned long long;

__device__ inline LaneMask ballot_sync(LaneMask mask, int vote) {
  return __ballot(vote) & (mask == 0xffffffffu ? ~0ull : mask);
}
__device__ inline int any_sync(LaneMask mask, int vote) { return ballot_sync(mask, vote) != 0; }
__device__ inline int all_sync(LaneMask mask, int vote) { return ballot_sync(mask, !vote) == 0; }
__device__ inline int uni_sync(LaneMask mask, int vote) {
  const bool some = any_sync(mask, vote), every = all_sync(mask, vote);
  return !some || every;
}

/* Values match by their bits. Each round settles the lanes that match the first one left. */
template <class T> __device__ inline LaneMask match_any_sync(LaneMask mask, T value) {
  const auto own = bits<detail::Unsigned<T>>(value);
  LaneMask result = 0;
  for (LaneMask left = ballot_sync(mask, 1), group; left; left &= ~group) {
    const bool matches = __shfl(own, __builtin_ctzll(left)) == own;
    group = ballot_sync(mask, matches);
    result = matches ? group : result;
  }
  return result;
}
template <class T> __device__ inline LaneMask match_all_sync(LaneMask mask, T value, int *same) {
  const LaneMask members = ballot_sync(mask, 1);
  *same = match_any_sync(mask, value) == members;
  return *same ? members : 0;
}

__device__ inline void syncwarp(LaneMask = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define HIPSHIFT_SHUFFLE(name)                                                                     \
  template <class T>                                                                               \
  __device__ inline auto name##_sync(LaneMask, T value, int lane, int width = warpSize) {          \
    return __##name(value, lane, width);                                                           \
  }
#define HIPSHIFT_REDUCE(name, joined)                                                              \
  template <class T> __device__ inline auto name##_sync(LaneMask mask, T value) {                  \
    LaneMask left = ballot_sync(mask, 1);                                                          \
    auto a = __shfl(value, __builtin_ctzll(left));                                                 \
    while (left &= left - 1) {                                                                     \
      const auto b = __shfl(value, __builtin_ctzll(left));                                         \
      a = joined;                                                                                  \
    }                                                                                              \
    return a;                                                                                      \
  }

#endif

HIPSHIFT_SHUFFLE(shfl)
HIPSHIFT_SHUFFLE(shfl_up)
HIPSHIFT_SHUFFLE(shfl_down)
HIPSHIFT_SHUFFLE(shfl_xor)
HIPSHIFT_REDUCE(reduce_add, unsigned(a) + unsigned(b))
HIPSHIFT_REDUCE(reduce_min, b < a ? b : a)
HIPSHIFT_REDUCE(reduce_max, a < b ? b : a)
HIPSHIFT_REDUCE(reduce_and, (a & b))
HIPSHIFT_REDUCE(reduce_or, (a | b))
HIPSHIFT_REDUCE(reduce_xor, (a ^ b))
#undef HIPSHIFT_REDUCE
#undef HIPSHIFT_SHUFFLE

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

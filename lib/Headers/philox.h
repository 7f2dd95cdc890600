/* The Philox4x32-10 block function of Salmon, Moraes, Dror and Shaw, which hipRAND keeps private.
 */
#ifndef HIPSHIFT_PHILOX_H
#define HIPSHIFT_PHILOX_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_runtime.h>
#else
#include <hip/hip_runtime.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

__host__ __device__ inline uint4 philox4x32_10(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xD2511F53ull * counter.x, second = 0xCD9E8D57ull * counter.z;
    counter = make_uint4(unsigned(second >> 32) ^ counter.y ^ key.x, unsigned(second),
                         unsigned(first >> 32) ^ counter.w ^ key.y, unsigned(first));
    key.x += 0x9E3779B9u;
    key.y += 0xBB67AE85u;
  }
  return counter;
}

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif

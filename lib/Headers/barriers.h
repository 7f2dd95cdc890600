/* Barriers for a part of a block. AMD's GPUs have one barrier for the whole block, so these count
 * warps in shared memory. The lanes of a wavefront run in step: none may wait here for another. */
#ifndef HIPSHIFT_BARRIERS_H
#define HIPSHIFT_BARRIERS_H

#include "device.h"

#ifdef __NVCC__
HIPSHIFT_BEGIN
HIPSHIFT_FORWARD(barrier_sync, __barrier_sync)
HIPSHIFT_FORWARD(barrier_sync_count, __barrier_sync_count)
__device__ inline void barrier_arrive_count(unsigned number, unsigned threads) {
  asm volatile("barrier.arrive %0, %1;" ::"r"(number), "r"(threads) : "memory");
}
HIPSHIFT_END

#elif defined(HIPSHIFT_HAS_DEVICE)
HIPSHIFT_BEGIN
namespace detail {

/* From its low bits up, a barrier's word holds the warps that have arrived, the number of its
 * phase, and a stamp. Nothing clears shared memory before a block starts, so a word without the
 * block's stamp counts as a barrier that nobody has reached. */
using BarrierWord = unsigned long long;
constexpr BarrierWord barrier_phase = 1 << 6, barrier_stamp = 1 << 16;

extern "C" __device__ BarrierWord hipshift_dispatch_id() __asm("llvm.amdgcn.dispatch.id");

/* 48 bits that differ between blocks, launches and queues, and look like no program's data. */
__device__ inline BarrierWord stamp_of_block() {
  const BarrierWord parts[] = {BarrierWord(__builtin_amdgcn_dispatch_ptr()), hipshift_dispatch_id(),
                               BarrierWord(blockIdx.z) << 32 | blockIdx.y, blockIdx.x};
  BarrierWord stamp = 1;
  for (const BarrierWord part : parts) {
    stamp = (stamp + part) * 0x9e3779b97f4a7c15;
    stamp ^= stamp >> 32;
  }
  return stamp * 0x9e3779b97f4a7c15 & -barrier_stamp;
}

/* As on NVIDIA's GPUs, a warp counts in full however many of its threads come. */
__device__ inline void arrive_at(BarrierWord &word, unsigned warps, bool waits) {
  const unsigned lane = __lane_id();
  const unsigned present = __builtin_amdgcn_ballot_w64(true) >> (lane & 32);
  const bool leads = lane % 32 == unsigned(__builtin_ctz(present));
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  BarrierWord joined = 0;
  if (leads) {
    const BarrierWord stamp = stamp_of_block();
    BarrierWord seen = __hip_atomic_load(&word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP),
                next;
    do {
      joined = (seen & -barrier_stamp) == stamp ? seen : stamp;
      const bool is_last = joined % barrier_phase + 1 >= warps;
      next = stamp | ((is_last ? joined | (barrier_phase - 1) : joined) + 1) % barrier_stamp;
    } while (!__hip_atomic_compare_exchange_weak(&word, &seen, next, __ATOMIC_RELAXED,
                                                 __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP));
  }
  /* Both warps of a wavefront must have arrived before either waits. */
  __builtin_amdgcn_wave_barrier();
  if (!waits)
    return;
  while (leads && (__hip_atomic_load(&word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) ^
                   joined) < barrier_phase)
    __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__device__ inline BarrierWord &named_barrier(unsigned number) {
  __shared__ BarrierWord words[16];
  return words[number % 16];
}

} // namespace detail

/* Without a count, any barrier waits for the whole block. */
__device__ inline void barrier_sync(unsigned) { __syncthreads(); }
__device__ inline void barrier_sync_count(unsigned number, unsigned threads) {
  detail::arrive_at(detail::named_barrier(number), threads / 32, true);
}
__device__ inline void barrier_arrive_count(unsigned number, unsigned threads) {
  detail::arrive_at(detail::named_barrier(number), threads / 32, false);
}

HIPSHIFT_END
#endif
#endif

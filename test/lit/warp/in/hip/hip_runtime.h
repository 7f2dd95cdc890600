// Stands in for HIP on the host: one thread for each lane, and the builtins that warp.h uses, as
// AMD's ISA documents define them. WAVEFRONT is 32 or 64.
#pragma once
#include <barrier>
#include <bit>
#include <cstdint>
#include <thread>
#include <vector>

#define __device__

struct Wavefront {
  explicit Wavefront(uint64_t active) : active(active), step(std::popcount(active)) {}
  uint64_t active;
  std::barrier<> step;
  int64_t registers[64] = {};
};
inline thread_local Wavefront *wavefront;
inline thread_local unsigned hardware_lane;

// Every active lane publishes a value, and then reads the others'.
template <class Read> auto exchange(int64_t mine, Read read) {
  wavefront->registers[hardware_lane] = mine;
  wavefront->step.arrive_and_wait();
  const auto result = read(wavefront->registers);
  wavefront->step.arrive_and_wait();
  return result;
}

inline unsigned __builtin_amdgcn_wavefrontsize() { return WAVEFRONT; }
inline unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned add) {
  return add + std::popcount(mask & unsigned((1ull << hardware_lane) - 1));
}
inline unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned add) {
  return add + std::popcount(mask & unsigned(((1ull << hardware_lane) - 1) >> 32));
}
inline int __builtin_amdgcn_ds_bpermute(int address, int value) {
  return exchange(value, [&](const int64_t *all) { return int(all[address / 4 % WAVEFRONT]); });
}
inline uint64_t __builtin_amdgcn_ballot_w64(bool vote) {
  return exchange(vote, [](const int64_t *all) {
    uint64_t votes = 0;
    for (int lane = 0; lane < WAVEFRONT; ++lane)
      votes |= uint64_t(all[lane] != 0) << lane;
    return votes;
  });
}
inline void __syncwarp() { wavefront->step.arrive_and_wait(); }

// Runs `call` in those of 64 threads whose bit is set, and counts the results that differ.
template <class Call> int mismatches(uint64_t threads, const std::vector<unsigned> &expected, Call call) {
  std::vector<unsigned> got(64);
  for (int first = 0; first < 64; first += WAVEFRONT) {
    Wavefront wave((threads >> first) & (~0ull >> (64 - WAVEFRONT)));
    std::vector<std::jthread> lanes;
    for (int lane = 0; lane < WAVEFRONT; ++lane)
      if (wave.active >> lane & 1)
        lanes.emplace_back([&, lane, t = first + lane] {
          wavefront = &wave;
          hardware_lane = lane;
          got[t] = call(t, unsigned(threads >> (t & 32)), (t * 37 + 11) % 101);
        });
  }
  return got != expected;
}

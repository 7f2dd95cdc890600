#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>

TEST(atomics) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
  __shared__ float largest, sum;
  __shared__ int *cursor, ticket;
  if (t == 0)
    count = 1000, largest = sum = 0, cursor = &ticket, ticket = -1;
  __syncthreads();
  count.fetch_sub(2, cuda::std::memory_order_relaxed);
  ++count;
  cuda::atomic_ref<float, cuda::thread_scope::thread_scope_block>(largest).fetch_max(t * 0.5f);
  cuda::atomic_ref<float, cuda::thread_scope_device>{sum} += 0.25f;
  cuda::std::atomic_ref<int *>(cursor).fetch_add(1);
  int expected = -1;
  const bool won = cuda::atomic_ref<int>(ticket).compare_exchange_strong(expected, t, cuda::memory_order_acq_rel);
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
  __syncthreads();
  CLAIM(count.load() == 1000 - 96);
  CLAIM(largest == 47.5f && sum == 24);
  CLAIM(cursor == &ticket + 96);
  CLAIM(won == (ticket == t) && (won || expected == ticket));
}

struct CountPhase {
  int *phases;
  __device__ void operator()() const { ++*phases; }
};

TEST(barriers) {
  __shared__ cuda::barrier<cuda::thread_scope_block, CountPhase> all; // EXPECT: warning qualified-name: in lockstep
  __shared__ int phases, slots[96];
  if (t == 0)
    phases = 0, init(&all, 96, CountPhase{&phases});
  __syncthreads();
  slots[t] = t;
  auto token = all.arrive();
  all.wait(static_cast<decltype(token) &&>(token));
  CLAIM(slots[95 - t] == 95 - t && phases == 1);
  if (t >= 64)
    return all.arrive_and_drop();
  all.arrive_and_wait();
  slots[t] = -t;
  all.arrive_and_wait();
  CLAIM(slots[63 - t] == t - 63 && phases == 3);
}

TEST(pipelines) {
  const auto block = cooperative_groups::this_thread_block();
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state; // EXPECT: warning qualified-name: in lockstep
  __shared__ __align__(16) u64 staged[2][48];
  u64 *source = cells + 256 * blockIdx.x;
  for (int i = t; i < 240; i += 96)
    source[i] = i;
  auto pipe = cuda::make_pipeline(block, &state);
  u64 total = 0;
  for (int used = 0, fetched = 0; used < 5; ++used) {
    for (; fetched < 5 && fetched < used + 2; ++fetched) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, staged[fetched % 2], source + 48 * fetched, cuda::aligned_size_t<8>(sizeof *staged), pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    total += staged[used % 2][47 - t % 48];
    pipe.consumer_release();
  }
  CLAIM(total == 5 * (47 - t % 48) + 48 * 10);

  __shared__ u64 own[96];
  cuda::pipeline<cuda::thread_scope_thread> alone = cuda::make_pipeline();
  alone.producer_acquire();
  own[t] = ~0ull;
  cuda::memcpy_async(own + t, source + t, 3, alone);
  alone.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(alone);
  CLAIM(own[t] == (~0ull << 24 | t));
  __pipeline_memcpy_async(own + t, source + t + 1, 8);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  CLAIM(own[t] == t + 1);
  __pipeline_memcpy_async(own + t, source + t + 1, 8, 8);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  CLAIM(own[t] == 0);
}

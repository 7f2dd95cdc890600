/* libcu++'s barriers, pipelines and memcpy_async, and CUDA's __pipeline functions. A copy is
 * complete when its call returns, which is one way in which an asynchronous copy may go. */
#ifndef HIPSHIFT_ASYNC_COPY_H
#define HIPSHIFT_ASYNC_COPY_H

#include "device.h"
#include "scoped_atomic.h"

#ifdef __NVCC__
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline_primitives.h>

HIPSHIFT_BEGIN
using cuda::aligned_size_t;
using cuda::barrier;
using cuda::make_pipeline;
using cuda::memcpy_async;
using cuda::pipeline;
using cuda::pipeline_consumer_wait_prior;
using cuda::pipeline_role;
using cuda::pipeline_shared_state;
HIPSHIFT_FORWARD(pipeline_memcpy_async, __pipeline_memcpy_async)
HIPSHIFT_FORWARD(pipeline_commit, __pipeline_commit)
HIPSHIFT_FORWARD(pipeline_wait_prior, __pipeline_wait_prior)
HIPSHIFT_END

#elif defined(HIPSHIFT_HAS_DEVICE)
HIPSHIFT_BEGIN

namespace detail {
struct NoCompletion {
  __host__ __device__ void operator()() const {}
};
} // namespace detail

template <thread_scope Scope, class Completion = detail::NoCompletion> class barrier {
public:
  /* The number of the phase in which a thread arrived. */
  using arrival_token = unsigned long long;

  barrier() = default;
  barrier(const barrier &) = delete;
  __host__ __device__ explicit barrier(ptrdiff_t count, Completion last = Completion())
      : expected(count), pending(count), phase(0), completion(last) {}
  __host__ __device__ friend void init(barrier *unset, ptrdiff_t count) {
    new (unset) barrier(count);
  }
  __host__ __device__ friend void init(barrier *unset, ptrdiff_t count, Completion last) {
    new (unset) barrier(count, last);
  }
  __host__ __device__ static constexpr ptrdiff_t max() { return 0x7fffffff; }

  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1) {
    const unsigned current = phase.load(memory_order_relaxed);
    if (pending.fetch_sub(count, memory_order_acq_rel) == count) {
      completion();
      pending.store(expected.load(memory_order_relaxed), memory_order_relaxed);
      phase.store(current + 1, memory_order_release);
    }
#ifdef __HIP_DEVICE_COMPILE__
    /* The last lane must end the phase before the others of its wavefront wait for that. */
    __builtin_amdgcn_wave_barrier();
#endif
    return current;
  }
  __host__ __device__ void wait(arrival_token &&token) const {
    phase.wait(unsigned(token), memory_order_acquire);
  }
  __host__ __device__ void wait_parity(bool parity) const {
    while ((phase.load(memory_order_acquire) & 1) == unsigned(parity)) {
    }
  }
  __host__ __device__ void arrive_and_wait() { wait(arrive()); }
  __host__ __device__ void arrive_and_drop() {
    expected.fetch_sub(1, memory_order_relaxed);
    arrive();
  }

private:
  atomic<int, Scope> expected, pending;
  atomic<unsigned, Scope> phase;
  Completion completion;
};

enum class pipeline_role { producer, consumer };

namespace detail {
template <thread_scope Scope> struct Stage {
  barrier<Scope> produced, consumed;
};
} // namespace detail

template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {
  detail::Stage<Scope> stages[Stages];
  atomic<unsigned, Scope> producers;
};

template <thread_scope Scope> class pipeline {
public:
  __host__ __device__ pipeline(detail::Stage<Scope> *first, unsigned count)
      : stages(first), size(count) {}

  __host__ __device__ void producer_acquire() {
    stages[head % size].consumed.wait_parity(head / size == 0);
  }
  __host__ __device__ void producer_commit() { stages[advance(head)].produced.arrive(); }
  __host__ __device__ void consumer_wait() {
    stages[tail % size].produced.wait_parity(tail / size == 1);
  }
  __host__ __device__ void consumer_release() { stages[advance(tail)].consumed.arrive(); }

private:
  /* A position goes twice round the stages, and so also gives the parity of a barrier's phase. */
  __host__ __device__ unsigned advance(unsigned &position) const {
    const unsigned stage = position % size;
    position = (position + 1) % (2 * size);
    return stage;
  }

  detail::Stage<Scope> *stages;
  unsigned size, head = 0, tail = 0;
};

template <> class pipeline<thread_scope_thread> {
public:
  __host__ __device__ void producer_acquire() {}
  __host__ __device__ void producer_commit() {}
  __host__ __device__ void consumer_wait() {}
  __host__ __device__ void consumer_release() {}
};

__host__ __device__ inline pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <unsigned char Prior>
__host__ __device__ inline void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}

namespace detail {
template <class Group, thread_scope Scope, unsigned char Stages>
__device__ inline pipeline<Scope> start_pipeline(const Group &group,
                                                 pipeline_shared_state<Scope, Stages> *state,
                                                 size_t producers, size_t consumers) {
  if (group.thread_rank() == 0)
    for (Stage<Scope> &each : state->stages)
      init(&each.produced, producers), init(&each.consumed, consumers);
  group.sync();
  return {state->stages, Stages};
}
} // namespace detail

template <class Group, class State>
__device__ inline auto make_pipeline(const Group &group, State *state) {
  return detail::start_pipeline(group, state, group.size(), group.size());
}
template <class Group, class State>
__device__ inline auto make_pipeline(const Group &group, State *state, size_t producers) {
  return detail::start_pipeline(group, state, producers, group.size() - producers);
}
template <class Group, class State>
__device__ inline auto make_pipeline(const Group &group, State *state, pipeline_role role) {
  if (group.thread_rank() == 0)
    state->producers = 0;
  group.sync();
  state->producers += role == pipeline_role::producer;
  group.sync();
  return make_pipeline(group, state, size_t(state->producers));
}

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;

  __host__ __device__ explicit constexpr aligned_size_t(size_t size) : value(size) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};

namespace detail {

/* The copy goes in pieces to which both its ends and its size are aligned. */
template <size_t Piece>
__host__ __device__ inline void copy_pieces(void *to, const void *from, size_t size, size_t first,
                                            size_t step) {
  for (size_t at = first * Piece; at < size; at += step * Piece)
    __builtin_memcpy(__builtin_assume_aligned((char *)to + at, Piece),
                     __builtin_assume_aligned((const char *)from + at, Piece), Piece);
}
template <size_t Alignment>
__host__ __device__ inline void
copy_share(void *to, const void *from, aligned_size_t<Alignment> size, size_t first, size_t step) {
  copy_pieces<(Alignment < 16 ? Alignment : 16)>(to, from, size, first, step);
}
__host__ __device__ inline void copy_share(void *to, const void *from, size_t size, size_t first,
                                           size_t step) {
  if ((size_t(to) | size_t(from) | size) % 4)
    return copy_pieces<1>(to, from, size, first, step);
  copy_pieces<4>(to, from, size, first, step);
}

} // namespace detail

template <class Size, class Sync>
__host__ __device__ inline void memcpy_async(void *to, const void *from, Size size, Sync &) {
  detail::copy_share(to, from, size, 0, 1);
}
template <class Group, class Size, class Sync>
__device__ inline void memcpy_async(const Group &group, void *to, const void *from, Size size,
                                    Sync &) {
  detail::copy_share(to, from, size, group.thread_rank(), group.size());
}

__device__ inline void pipeline_memcpy_async(void *to, const void *from, size_t size,
                                             size_t zeros = 0) {
  detail::copy_and_fill(to, from, size, size - zeros);
}
__device__ inline void pipeline_commit() {}
__device__ inline void pipeline_wait_prior(size_t) {}

HIPSHIFT_END
#endif
#endif

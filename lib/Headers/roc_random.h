/* cuRAND's device functions on rocRAND's states. XORWOW and Philox give cuRAND's numbers, as in
 * random.h, and the other engines give rocRAND's. */
#ifndef HIPSHIFT_ROC_RANDOM_H
#define HIPSHIFT_ROC_RANDOM_H

#include "random.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

template <class State>
__host__ __device__ inline void rocRand_init(unsigned long long seed,
                                             unsigned long long subsequence,
                                             unsigned long long offset, State *state) {
  rocrand_init(detail::seed_for(seed, state), subsequence, offset, state);
}

/* Sobol's generators start from direction vectors. */
template <class Word, class... Rest>
__host__ __device__ inline void rocRand_init(Word *directions, Rest... rest) {
  rocrand_init(directions, rest...);
}

#define HIPSHIFT_DISTRIBUTION(Result, name, target)                                                \
  template <class State, class... Args>                                                            \
  __host__ __device__ inline auto rocRand_##name(State *s, Args... args) ->                        \
      typename detail::IfShared<decltype(detail::engine_of(s)), Result>::Type {                    \
    return rand_##name(s, args...);                                                                \
  }                                                                                                \
  template <class State, class... Args>                                                            \
  __host__ __device__ inline auto rocRand_##name(State *s, Args... args) ->                        \
      typename detail::IfOther<decltype(detail::engine_of(s)), Result>::Type {                     \
    return rocrand_##target(s, args...);                                                           \
  }
HIPSHIFT_DISTRIBUTION(float, uniform, uniform)
HIPSHIFT_DISTRIBUTION(double, uniform_double, uniform_double)
HIPSHIFT_DISTRIBUTION(float, normal, normal)
HIPSHIFT_DISTRIBUTION(float2, normal2, normal2)
HIPSHIFT_DISTRIBUTION(double, normal_double, normal_double)
HIPSHIFT_DISTRIBUTION(double2, normal2_double, normal_double2)
HIPSHIFT_DISTRIBUTION(float, log_normal, log_normal)
HIPSHIFT_DISTRIBUTION(double, log_normal_double, log_normal_double)
#undef HIPSHIFT_DISTRIBUTION

/* rocRAND keeps the constants in each state. */
inline rocrand_status rocMakeMTGP32KernelState(rocrand_state_mtgp32 *states,
                                               mtgp32_fast_params *parameters, mtgp32_params *,
                                               int count, unsigned long long seed) {
  return rocrand_make_state_mtgp32(states, parameters, count, seed);
}

HIPSHIFT_END
#endif
#endif

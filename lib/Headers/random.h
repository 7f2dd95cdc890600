/* cuRAND's numbers from hipRAND's XORWOW and Philox engines. The engines are the same, but hipRAND
 * scrambles XORWOW's seed differently, and makes floats from the integers in another way. */
#ifndef HIPSHIFT_RANDOM_H
#define HIPSHIFT_RANDOM_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
#ifdef __NVCC__
#include <curand_kernel.h>
#else
#include <hiprand/hiprand_kernel.h>
#endif

HIPSHIFT_BEGIN

#ifdef __NVCC__

#define HIPSHIFT_DISTRIBUTION(Result, name, ...) HIPSHIFT_FORWARD(rand_##name, curand_##name)
HIPSHIFT_DISTRIBUTION(void, init)

#else

namespace detail {

using Xorwow = rocrand_state_xorwow;
using Philox = rocrand_state_philox4x32_10;

/* Called with a state, it has the engine's type for these two, and void for the others. */
__host__ __device__ Xorwow engine_of(Xorwow *);
__host__ __device__ Philox engine_of(Philox *);
__host__ __device__ void engine_of(void *);
template <class Engine, class Result> struct IfShared : Given<Result> {};
template <class Result> struct IfShared<void, Result> {};
template <class Engine, class Result> struct IfOther {};
template <class Result> struct IfOther<void, Result> : Given<Result> {};

/* Both libraries XOR each half of the seed with a constant, and multiply it by an odd one. So there
 * is a seed that takes hipRAND to where cuRAND starts. */
__host__ __device__ constexpr unsigned inverse(unsigned odd, unsigned guess = 1, int steps = 5) {
  return steps ? inverse(odd, guess * (2 - odd * guess), steps - 1) : guess;
}
__host__ __device__ inline unsigned long long seed_for(unsigned long long seed, Xorwow *) {
  const unsigned low = (unsigned(seed) ^ 0xaad26b49u) * 1099087573u * inverse(1228688033u);
  const unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefddu) * 2591861531u * inverse(2073658381u);
  return (unsigned long long)(high ^ 0xa03697cbu) << 32 | (low ^ 0x2c7f967fu);
}
__host__ __device__ inline unsigned long long seed_for(unsigned long long seed, void *) {
  return seed;
}

/* Each is in the middle of its step, so never 0. */
template <class Engine> __host__ __device__ inline float unit(Engine *engine) {
  return (rocrand(engine) + 0.5f) / 4294967296.0f;
}
template <class Engine> __host__ __device__ inline double unit53(Engine *engine) {
  const unsigned long long low = rocrand(engine), high = rocrand(engine);
  return ((low ^ high << 21) + 0.5) / 9007199254740992.0;
}
__host__ __device__ inline double unit_double(Xorwow *engine) { return unit53(engine); }
__host__ __device__ inline double unit_double(Philox *engine) {
  return (rocrand(engine) + 1.0) / 4294967296.0;
}

/* The Box-Muller transform. */
template <class Engine> __host__ __device__ inline float2 gaussian(Engine *engine, float) {
  const float radius = sqrtf(-2 * logf(unit(engine))), angle = unit(engine) * 6.2831855f;
  return make_float2(radius * sinf(angle), radius * cosf(angle));
}
template <class Engine> __host__ __device__ inline double2 gaussian(Engine *engine, double) {
  const double radius = ::sqrt(-2 * log(unit53(engine))),
               angle = unit53(engine) * 6.283185307179586;
  return make_double2(radius * sin(angle), radius * cos(angle));
}

/* A log-normal number waits as its logarithm, scaled beyond the range of any normal one. What the
 * bounds change is lost in exp anyway. */
constexpr float log_scale = 1180591620717411303424.0f; /* 2^70 */
template <class T> __host__ __device__ inline T marked(T a) {
  return copysign(fmin(fmax(fabs(a) * log_scale, T(1024)), T(1024 * log_scale)), a);
}

/* The second number of a pair waits in the state, for the next call if that is of the same kind. */
#define HIPSHIFT_NORMAL(T)                                                                         \
  template <class State>                                                                           \
  __host__ __device__ inline T normal_##T(State *state, bool is_log = false, T mean = 0,           \
                                          T deviation = 1) {                                       \
    using Spare = rocrand_device::detail::engine_boxmuller_helper<decltype(engine_of(state))>;     \
    if (Spare::has_##T(state)) {                                                                   \
      const T spare = Spare::get_##T(state);                                                       \
      if ((fabs(spare) >= 1024) == is_log)                                                         \
        return is_log ? spare / log_scale : spare;                                                 \
    }                                                                                              \
    const auto pair = gaussian(state, T());                                                        \
    Spare::save_##T(state, is_log ? marked(mean + deviation * pair.y) : pair.y);                   \
    return is_log ? mean + deviation * pair.x : pair.x;                                            \
  }
HIPSHIFT_NORMAL(float)
HIPSHIFT_NORMAL(double)
#undef HIPSHIFT_NORMAL

} // namespace detail

template <class State>
__host__ __device__ inline void rand_init(unsigned long long seed, unsigned long long subsequence,
                                          unsigned long long offset, State *state) {
  hiprand_init(detail::seed_for(seed, state), subsequence, offset, state);
}

/* Sobol's generators start from direction vectors. */
template <class Word, class... Rest>
__host__ __device__ inline void rand_init(Word *directions, Rest... rest) {
  hiprand_init(directions, rest...);
}

#define HIPSHIFT_DISTRIBUTION(Result, name, ...)                                                   \
  template <class State, class... Args>                                                            \
  __host__ __device__ inline auto rand_##name(State *s, Args... args) ->                           \
      typename detail::IfShared<decltype(detail::engine_of(s)), Result>::Type {                    \
    static_assert(sizeof...(args) == 0 || sizeof...(args) == 2, "a mean goes with a deviation");   \
    return __VA_ARGS__;                                                                            \
  }                                                                                                \
  template <class State, class... Args>                                                            \
  __host__ __device__ inline auto rand_##name(State *s, Args... args) ->                           \
      typename detail::IfOther<decltype(detail::engine_of(s)), Result>::Type {                     \
    return hiprand_##name(s, args...);                                                             \
  }

#endif

HIPSHIFT_DISTRIBUTION(float, uniform, detail::unit(s))
HIPSHIFT_DISTRIBUTION(float4, uniform4,
                      float4{detail::unit(s), detail::unit(s), detail::unit(s), detail::unit(s)})
HIPSHIFT_DISTRIBUTION(double, uniform_double, detail::unit_double(s))
HIPSHIFT_DISTRIBUTION(double2, uniform2_double, double2{detail::unit53(s), detail::unit53(s)})
HIPSHIFT_DISTRIBUTION(float, normal, detail::normal_float(s))
HIPSHIFT_DISTRIBUTION(float2, normal2, detail::gaussian(s, 0.0f))
HIPSHIFT_DISTRIBUTION(float4, normal4, [s] {
  const float2 a = detail::gaussian(s, 0.0f), b = detail::gaussian(s, 0.0f);
  return make_float4(a.x, a.y, b.x, b.y);
}())
HIPSHIFT_DISTRIBUTION(double, normal_double, detail::normal_double(s))
HIPSHIFT_DISTRIBUTION(double2, normal2_double, detail::gaussian(s, 0.0))
HIPSHIFT_DISTRIBUTION(float, log_normal, expf(detail::normal_float(s, true, args...)))
HIPSHIFT_DISTRIBUTION(double, log_normal_double, exp(detail::normal_double(s, true, args...)))
#undef HIPSHIFT_DISTRIBUTION

HIPSHIFT_END
#endif
#endif

// Prints what each of CUDA's mathematical functions gives in a kernel, on ordinary numbers and on the edges.
// With -DLIBDEVICE it is plain C++, and calls the functions of NVIDIA's device library by their own names.

#include <cstdio>
#include <limits>

#ifdef LIBDEVICE
#define DEVICE
#define DECLARE(Result, own, ...) extern "C" Result __nv_##own(__VA_ARGS__);
#define CALL(name, own) __nv_##own
#else
#define DEVICE __device__
#define DECLARE(...)
#define CALL(name, own) name
#endif

constexpr int Count = 24;

template <class T> struct Inputs {
  using Is = std::numeric_limits<T>;
  T first[Count] = {0,  -T(0), Is::infinity(), -Is::infinity(), Is::quiet_NaN(), Is::denorm_min(),
                    Is::min(), Is::max(), -Is::max(), 1, -1, 0.5, -0.5, 2, -2, 2.5, -3.5, 0.3125,
                    1.75, 7.25, 100.5, -100.25, 3e9, -1e19};
  T second[Count] = {-T(0), -1, Is::quiet_NaN(), 3, 0, 2, -0.5, Is::max(), Is::infinity(), Is::quiet_NaN(),
                     -Is::infinity(), 0, 0.25, -3, 3, 1, 2, -1.5, Is::min(), 2, 7, -2, 0.5, 3};
  int whole[Count] = {0, 1, -1, 2, 0, 3, -4, 1, -2000, 2000, -1, 0, 1, 2, 3, -3, 4, 5, 1, 2, 3, -2, 1, 2};
};

template <class T> struct Call {
  Inputs<T> in;
  double results[Count];
};

template <class Check, class T> DEVICE void compute(Call<T> *call, int i) {
  call->results[i] = Check::at(call->in.first[i], call->in.second[i], call->in.whole[i]);
}

#ifndef LIBDEVICE
template <class Check, class T> __global__ void each(Call<T> *call) { compute<Check>(call, threadIdx.x); }
#endif

template <class Check, class T> void report(const char *name) {
  Call<T> call;
#ifdef LIBDEVICE
  for (int i = 0; i < Count; ++i)
    compute<Check>(&call, i);
#else
  Call<T> *copy = nullptr;
  if (cudaMalloc(&copy, sizeof call) || cudaMemcpy(copy, &call, sizeof call, cudaMemcpyHostToDevice))
    return;
  each<Check><<<1, Count>>>(copy);
  if (cudaMemcpy(&call, copy, sizeof call, cudaMemcpyDeviceToHost) || cudaFree(copy))
    return;
#endif
  printf("%s", name);
  for (const double result : call.results)
    result != result ? printf(" nan") : printf(" %.5g", result);
  printf("\n");
}

void (*reports[400])();
int listed;

#define CHECK(T, label, ...)                                                                       \
  struct check_##label {                                                                           \
    DEVICE static double at(T a, T b, int n) {                                                     \
      T out, other;                                                                                \
      int part;                                                                                    \
      return __VA_ARGS__;                                                                          \
    }                                                                                              \
  };                                                                                               \
  const auto list_##label = reports[listed++] = [] { report<check_##label, T>(#label); };

// By the shape of the call. Each is given the type, CUDA's name, and the library's.
#define ONE(T, name, own) DECLARE(T, own, T) CHECK(T, name, CALL(name, own)(a))
#define TWO(T, name, own) DECLARE(T, own, T, T) CHECK(T, name, CALL(name, own)(a, b))
// Which zero is the lesser is up to the hardware, which an emulator does not show.
#define EXTREME(T, name, own) DECLARE(T, own, T, T) CHECK(T, name, CALL(name, own)(a, b) + 0)
#define THREE(T, name, own) DECLARE(T, own, T, T, T) CHECK(T, name, CALL(name, own)(a, b, T(n)))
#define FOUR(T, name, own) DECLARE(T, own, T, T, T, T) CHECK(T, name, CALL(name, own)(a, b, T(n), b))
#define SCALED(T, name, own) DECLARE(T, own, T, int) CHECK(T, name, CALL(name, own)(a, n))
#define ORDER(T, name, own) DECLARE(T, own, int, T) CHECK(T, name, CALL(name, own)(n % 8, a))
#define TO_INT(T, name, own) DECLARE(int, own, T) CHECK(T, name, CALL(name, own)(a))
#define TO_LONG(T, name, own) DECLARE(long long, own, T) CHECK(T, name, CALL(name, own)(a))
#define PAIR(T, name, own)                                                                         \
  DECLARE(void, own, T, T *, T *) CHECK(T, name, (CALL(name, own)(a, &out, &other), out + 2 * other))
#define FREXP(T, name, own)                                                                        \
  DECLARE(T, own, T, int *) CHECK(T, name, CALL(name, own)(a, &part))                              \
  CHECK(T, name##_exponent, (CALL(name, own)(a, &part), part))
#define MODF(T, name, own)                                                                         \
  DECLARE(T, own, T, T *) CHECK(T, name, CALL(name, own)(a, &out))                                 \
  CHECK(T, name##_whole, (CALL(name, own)(a, &out), out))
// Only the last three bits of the quotient are promised.
#define REMQUO(T, name, own)                                                                       \
  DECLARE(T, own, T, T, int *) CHECK(T, name, CALL(name, own)(a, b, &part))                        \
  CHECK(T, name##_quotient, (out = CALL(name, own)(a, b, &part), out == out ? part % 8 : 0))

#define BOTH(SHAPE, name) SHAPE(float, name##f, name##f) SHAPE(double, name, name)
#define FAST(SHAPE, name) SHAPE(float, __##name##f, fast_##name##f)

BOTH(ONE, acos) BOTH(ONE, acosh) BOTH(ONE, asin) BOTH(ONE, asinh) BOTH(ONE, atan) BOTH(ONE, atanh)
BOTH(ONE, cos) BOTH(ONE, cosh) BOTH(ONE, cospi) BOTH(ONE, sin) BOTH(ONE, sinh) BOTH(ONE, sinpi)
BOTH(ONE, tan) BOTH(ONE, tanh) BOTH(TWO, atan2) BOTH(PAIR, sincos) BOTH(PAIR, sincospi)
BOTH(ONE, exp) BOTH(ONE, exp2) BOTH(ONE, exp10) BOTH(ONE, expm1) BOTH(TWO, pow)
BOTH(ONE, log) BOTH(ONE, log2) BOTH(ONE, log10) BOTH(ONE, log1p) BOTH(ONE, logb) BOTH(TO_INT, ilogb)
BOTH(ONE, sqrt) BOTH(ONE, rsqrt) BOTH(ONE, cbrt) BOTH(ONE, rcbrt) BOTH(TWO, hypot) BOTH(TWO, rhypot)
BOTH(THREE, norm3d) BOTH(THREE, rnorm3d) BOTH(FOUR, norm4d) BOTH(FOUR, rnorm4d)
BOTH(ONE, erf) BOTH(ONE, erfc) BOTH(ONE, erfcx) BOTH(ONE, erfinv) BOTH(ONE, erfcinv)
BOTH(ONE, normcdf) BOTH(ONE, normcdfinv) BOTH(ONE, lgamma) BOTH(ONE, tgamma)
BOTH(ONE, j0) BOTH(ONE, j1) BOTH(ORDER, jn) BOTH(ONE, y0) BOTH(ONE, y1) BOTH(ORDER, yn)
BOTH(ONE, cyl_bessel_i0) BOTH(ONE, cyl_bessel_i1)
BOTH(ONE, ceil) BOTH(ONE, floor) BOTH(ONE, trunc) BOTH(ONE, round) BOTH(ONE, rint) BOTH(ONE, nearbyint)
BOTH(TO_LONG, llrint) BOTH(TO_LONG, llround)
BOTH(ONE, fabs) BOTH(TWO, copysign) BOTH(TWO, fdim) BOTH(EXTREME, fmax) BOTH(EXTREME, fmin) BOTH(THREE, fma)
BOTH(TWO, fmod) BOTH(TWO, remainder) BOTH(REMQUO, remquo) BOTH(TWO, nextafter)
BOTH(SCALED, ldexp) BOTH(SCALED, scalbn) BOTH(FREXP, frexp) BOTH(MODF, modf)
FAST(ONE, exp) FAST(ONE, exp10) FAST(ONE, log) FAST(ONE, log2) FAST(ONE, log10)
FAST(TWO, pow) FAST(TWO, fdivide)

int main() {
  for (int i = 0; i < listed; ++i)
    reports[i]();
}

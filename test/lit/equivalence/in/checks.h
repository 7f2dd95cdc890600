// A program that prints a checksum for each CHECK, over every value of 16 bits or fewer and over the edges
// of the wider types. Any NaN counts as the same as any other. With -DON_DEVICE a kernel computes them.
//
//   PROGRAM [NAME]     with a name, prints each result of that check

#include <cstdio>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define BOTH __host__ __device__
using Word = unsigned long long;

template <class To, class From> BOTH To cast(From from) {
  To to;
  memcpy((void *)&to, (const void *)&from, sizeof to);
  return to;
}

// The inputs, by an index of 16 bits.
BOTH float f32(unsigned i) {
  const unsigned low[] = {0, 1, 0x7ffff, 0x1000, 0x3000, 0x8000, 0x18000, 0x8001};
  return cast<float>((i >> 3) << 19 | low[i & 7]);
}
BOTH double f64(unsigned i) {
  const double near = f32(i);
  return near == 0 || near - near != 0 ? near : cast<double>(cast<Word>(near) + i % 3 - 1);
}
BOTH long long i64(unsigned i) {
  const Word size = (Word(i >> 9) << 56 | 1ull << 63) >> (i >> 3 & 63);
  return (long long)((i & 4 ? 0 - size : size) + (i & 3) - 1);
}
BOTH __half f16(unsigned i) { return cast<__half>((unsigned short)i); }
BOTH __nv_bfloat16 b16(unsigned i) { return cast<__nv_bfloat16>((unsigned short)i); }
BOTH unsigned other(unsigned i) { return i % 5 ? i * 40503 & 0xffff : i; }
BOTH __half2 f16x2(unsigned i) { return __half2(f16(i), f16(other(i))); }
BOTH __nv_bfloat162 b16x2(unsigned i) { return __nv_bfloat162(b16(i), b16(other(i))); }

// The results as words.
template <class T> BOTH Word word(T a) { return Word(a); }
BOTH Word word(float a) { return a != a ? 1ull << 40 : cast<unsigned>(a); }
BOTH Word word(double a) { return a != a ? 1ull << 40 : cast<Word>(a); }
BOTH Word unless_nan(unsigned bits, unsigned mask, unsigned highest) {
  return (bits & mask) > highest ? mask : bits & (2 * mask + 1);
}
BOTH Word word(__half a) { return unless_nan(cast<unsigned short>(a), 0x7fff, 0x7c00); }
BOTH Word word(__nv_bfloat16 a) { return unless_nan(cast<unsigned short>(a), 0x7fff, 0x7f80); }
BOTH Word word(__half2 a) { return word(__low2half(a)) << 16 | word(__high2half(a)); }
BOTH Word word(__nv_bfloat162 a) { return word(a.x) << 16 | word(a.y); }
BOTH Word word(float2 a) { return word(a.x) * 1000003 + word(a.y); }
BOTH Word word(float4 a) { return word(make_float2(a.x, a.y)) * 31 + word(make_float2(a.z, a.w)); }

constexpr unsigned Count = 1 << 16;
const char *chosen;

#ifdef ON_DEVICE
template <class Check> __global__ void each(Word *results) {
  for (unsigned i = threadIdx.x; i < Count; i += blockDim.x)
    results[i] = Check::at(i);
}
#endif

template <class Check> void report(const char *name) {
  static Word results[Count];
#ifdef ON_DEVICE
  Word *found = nullptr;
  if (cudaMalloc(&found, sizeof results) != cudaSuccess)
    return;
  each<Check><<<1, 64>>>(found);
  if (cudaMemcpy(results, found, sizeof results, cudaMemcpyDeviceToHost) || cudaFree(found))
    return;
#else
  for (unsigned i = 0; i < Count; ++i)
    results[i] = Check::at(i);
#endif
  Word sum = 0;
  for (unsigned i = 0; i < Count; ++i) {
    sum = (sum ^ sum >> 29 ^ results[i]) * 0x100000001b3;
    if (chosen && !strcmp(chosen, name))
      printf("%04x %llx\n", i, results[i]);
  }
  if (!chosen)
    printf("%s %016llx\n", name, sum);
}

#define CHECK(name, ...)                                                                           \
  namespace checks {                                                                               \
  struct name {                                                                                    \
    BOTH static Word at(unsigned i) { return word(__VA_ARGS__); }                                  \
  };                                                                                               \
  const Listed list_##name(#name, report<name>);                                                   \
  }

struct Listed {
  Listed(const char *name, void (*run)(const char *)) : name(name), run(run) {
    *end = this;
    end = &next;
  }
  const char *name;
  void (*run)(const char *);
  mutable const Listed *next = nullptr;
  static const Listed *first, **end;
};
const Listed *Listed::first, **Listed::end = &Listed::first;

template <class T> BOTH Word layout() { return sizeof(T) << 4 | alignof(T); }

int main(int count, char **arguments) {
  chosen = count > 1 ? arguments[1] : nullptr;
  for (const Listed *check = Listed::first; check; check = check->next)
    check->run(check->name);
}

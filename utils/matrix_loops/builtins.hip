#include <hip/hip_runtime.h>

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
#if defined(__GFX9__)
constexpr int Factors = 4, Sums = 4, Warps = 2;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#elif defined(__GFX11__)
constexpr int Factors = 16, Sums = 8, Warps = 1;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#else
constexpr int Factors = 8, Sums = 8, Warps = 1;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#endif
using Factor = Vector<_Float16, Factors>;

// The product of fragments.cu. A wavefront of 64 lanes has the A of two warps.
extern "C" __global__ __launch_bounds__(128) void builtins(Vector<float, Sums> *c, int depth) {
  extern __shared__ __align__(32) _Float16 rows[][256];
  const unsigned lane = threadIdx.x % (32 * Warps), first = lane / 16 * Factors % 16;
  Vector<float, Sums> sums[16 * Warps] = {};
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    Factor factors[4 + 4 * Warps];
#pragma unroll
    for (int i = 0; i < 4 + 4 * Warps; ++i)
      factors[i] = *(const Factor *)&rows[16 * i + lane % 16][k + first];
#pragma unroll
    for (int i = 0; i < 16 * Warps; ++i)
      sums[i] = MULTIPLY(factors[4 + i / 4], factors[i % 4], sums[i]);
  }
#pragma unroll
  for (int i = 0; i < 16 * Warps; ++i)
    c[64 * i + lane] = sums[i];
}

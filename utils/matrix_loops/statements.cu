#include <cuda_fp16.h>

__device__ inline void load(unsigned (&to)[4], const half *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

// The product of fragments.cu, in PTX.
extern "C" __global__ __launch_bounds__(128) void statements(float4 *c, int depth) {
  extern __shared__ __align__(32) half rows[][256];
  const unsigned lane = threadIdx.x % 32;
  float4 sums[32] = {};
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    unsigned a[4][4], b[4][4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      load(a[i], &rows[16 * i + lane % 16][k + lane / 16 * 8]);
      load(b[i], &rows[64 + 16 * i + lane % 16][k + lane / 16 * 8]);
    }
#pragma unroll
    for (int i = 0; i < 32; ++i)
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
          : "+f"(sums[i].x), "+f"(sums[i].y), "+f"(sums[i].z), "+f"(sums[i].w)
          : "r"(a[i / 8][0]), "r"(a[i / 8][1]), "r"(a[i / 8][2]), "r"(a[i / 8][3]), "r"(b[i / 2 % 4][i % 2]),
            "r"(b[i / 2 % 4][i % 2 + 2]));
  }
#pragma unroll
  for (int i = 0; i < 32; ++i)
    c[32 * i + lane] = sums[i];
}

#include <mma.h>
using namespace nvcuda;

// Each warp has its own matrices of small integers, whose products are exact in every type.
__device__ int A(int i, int k) { return (i * 7 + k * 3 + i * k + int(threadIdx.x) / 32) % 9 - 4; }
__device__ int B(int k, int j) { return (k * 5 + j * 11 + k * j + int(threadIdx.x) / 32) % 7 - 3; }
__device__ int C(int i, int j) { return i - 2 * j; }
__device__ __noinline__ int D(int i, int j, int depth) {
  int sum = C(i, j);
  for (int k = 0; k < depth; ++k)
    sum += A(i, k) * B(k, j);
  return sum;
}
template <class T> __device__ unsigned pair(int low, int high) { return bits(T(float(low))) | bits(T(float(high))) << 16; }
__device__ unsigned bytes(int a, int b, int c, int d) { return (a & 255) | (b & 255) << 8 | (c & 255) << 16 | d << 24; }
#define QUAD const int g = t % 32 / 4, q = t % 4
#define ROW(T, i, k) pair<T>(A(i, k), A(i, k + 1))
#define COLUMN(T, k, j) pair<T>(B(k, j), B(k + 1, j))
#define START {C(g, 2 * q), C(g, 2 * q + 1), C(g + 8, 2 * q), C(g + 8, 2 * q + 1)}
template <class T> __device__ bool is_tile(const T (&d)[4], int g, int q, int depth) {
  return d[0] == D(g, 2 * q, depth) && d[1] == D(g, 2 * q + 1, depth) && d[2] == D(g + 8, 2 * q, depth) &&
         d[3] == D(g + 8, 2 * q + 1, depth);
}

TEST(products) {
  QUAD;
  const int c[4] = START;
  float d[4];
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};" // EXPECT: warning inline-ptx: slower
      : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
      : "r"(ROW(__nv_bfloat16, g, 2 * q)), "r"(ROW(__nv_bfloat16, g + 8, 2 * q)), "r"(ROW(__nv_bfloat16, g, 2 * q + 8)),
        "r"(ROW(__nv_bfloat16, g + 8, 2 * q + 8)), "r"(COLUMN(__nv_bfloat16, 2 * q, g)), "r"(COLUMN(__nv_bfloat16, 2 * q + 8, g)),
        "f"(float(c[0])), "f"(float(c[1])), "f"(float(c[2])), "f"(float(c[3])));
  CLAIM(is_tile(d, g, q, 16));

  unsigned top = pair<half>(c[0], c[1]), bottom = pair<half>(c[2], c[3]);
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3}, {%4}, {%0,%1};"
      : "+r"(top), "+r"(bottom) : "r"(ROW(half, g, 2 * q)), "r"(ROW(half, g + 8, 2 * q)), "r"(COLUMN(half, 2 * q, g)));
  CLAIM(top == pair<half>(D(g, 2 * q, 8), D(g, 2 * q + 1, 8)) && bottom == pair<half>(D(g + 8, 2 * q, 8), D(g + 8, 2 * q + 1, 8)));

  // The low 13 bits of a TF32 operand do not count.
  float e[4] = {float(c[0]), float(c[1]), float(c[2]), float(c[3])};
  asm("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+f"(e[0]), "+f"(e[1]), "+f"(e[2]), "+f"(e[3])
      : "r"(__float_as_uint(A(g, q)) | 0x1fff), "r"(__float_as_uint(A(g + 8, q))), "r"(__float_as_uint(B(q, g))));
  CLAIM(is_tile(e, g, q, 4));

  int n[2] = {c[0], 0x7fffffff};
  asm("mma.sync.aligned.m8n8k16.row.col.satfinite.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+r"(n[0]), "+r"(n[1])
      : "r"(bytes(A(g, 4 * q), A(g, 4 * q + 1), A(g, 4 * q + 2), A(g, 4 * q + 3))),
        "r"(bytes(B(4 * q, g), B(4 * q + 1, g), B(4 * q + 2, g), B(4 * q + 3, g))));
  CLAIM(n[0] == D(g, 2 * q, 16) && n[1] == 0x7fffffff + min(D(g, 2 * q + 1, 16) - c[1], 0));

  double x[4] = {double(c[0]), double(c[1]), double(c[2]), double(c[3])};
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+d"(x[0]), "+d"(x[1]), "+d"(x[2]), "+d"(x[3]) : "d"(double(A(g, q))), "d"(double(A(g + 8, q))), "d"(double(B(q, g))));
  CLAIM(is_tile(x, g, q, 4));
}

__device__ bool multiplies_bytes(int g, int q) {
  int n[4] = START;
  const auto row = [](int i, int k) { return bytes(A(i, k), A(i, k + 1), A(i, k + 2), A(i, k + 3)); };
  const auto column = [](int k, int j) { return bytes(B(k, j), B(k + 1, j), B(k + 2, j), B(k + 3, j)); };
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(n[0]), "+r"(n[1]), "+r"(n[2]), "+r"(n[3])
      : "r"(row(g, 4 * q)), "r"(row(g + 8, 4 * q)), "r"(row(g, 4 * q + 16)), "r"(row(g + 8, 4 * q + 16)),
        "r"(column(4 * q, g)), "r"(column(4 * q + 16, g)));
  return is_tile(n, g, q, 32);
}

__device__ float4 product_of_halves(unsigned a, unsigned b) {
  float4 d = {};
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%5}, {%0,%1,%2,%3};"
      : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(a), "r"(b));
  return d;
}

TEST(edges) {
  QUAD;
  CLAIM(multiplies_bytes(g, q));
  // One warp of a wavefront comes alone.
  if (t / 32 == 1)
    CLAIM(multiplies_bytes(g, q));

  int n[2] = {};
  asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%0,%1}, {%2}, {%2}, {%0,%1};"
      : "+r"(n[0]), "+r"(n[1]) : "r"(hidden(~0u)));
  CLAIM(n[0] == -16 * 255 && n[1] == n[0]);

  // The largest subnormal half counts, in either factor.
  CLAIM(product_of_halves(hidden(t == 5 ? 0x83ff0000 : 0), 0x3c003c00).w == (t / 4 == 1 ? -0x3ffp-24f : 0));
  CLAIM(product_of_halves(0x3c003c00, hidden(t == 36 ? 1 : 0)).y == (t / 32 == 1 && q == 0 ? 0x1p-24f : 0));
  // An infinity stays in its own column and its own warp.
  const float4 d = product_of_halves(0x3c003c00, hidden(t == 4 ? 0x7c00 : 0));
  CLAIM(d.x == 0 && d.y == (t < 32 && q == 0 ? INFINITY : 0));
}

TEST(moves) {
  QUAD;
  __shared__ __align__(16) unsigned short all[3][16][8];
  auto &rows = all[t / 32];
  for (int i = t % 32; i < 128; i += 32)
    rows[i / 8][i % 8] = i + t / 32 * 256;
  __syncwarp();
  const unsigned address = __cvta_generic_to_shared(rows[t % 16]);
  unsigned first, second, turned, moved;
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0,%1}, [%2];" : "=r"(first), "=r"(second) : "r"(address));
  CLAIM(first == (rows[g][2 * q] | rows[g][2 * q + 1] << 16) && second == (rows[g + 8][2 * q] | rows[g + 8][2 * q + 1] << 16));
  asm volatile("ldmatrix.sync.aligned.x1.trans.m8n8.b16 {%0}, [%1];" : "=r"(turned) : "l"(rows[t % 8]));
  CLAIM(turned == (rows[2 * q][g] | rows[2 * q + 1][g] << 16));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(moved) : "r"(first));
  CLAIM(moved == turned);
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1,%2};" ::"r"(address), "r"(second), "r"(turned));
  CLAIM(rows[g][q] == 64 + 8 * q + g + t / 32 * 256 && rows[g + 8][q] == 8 * g + q + t / 32 * 256);
}

template <int M, int N, int K, class T, class Stored, class Sum, int LeftSize, int RightSize>
__device__ bool multiplies(int t) {
  __shared__ Stored a[3][M][K], b[3][N][K];
  __shared__ Sum c[3][M][N], d[3][N][M];
  const int w = t / 32;
  for (int i = t % 32; i < 512; i += 32) {
    a[w][i / K % M][i % K] = float(A(i / K % M, i % K));
    b[w][i / K % N][i % K] = float(B(i % K, i / K % N));
    c[w][i / N % M][i % N] = float(C(i / N % M, i % N));
  }
  wmma::fragment<wmma::matrix_a, M, N, K, T, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, M, N, K, T, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
  wmma::load_matrix_sync(left, a[w][0], K);
  wmma::load_matrix_sync(right, b[w][0], K);
  wmma::load_matrix_sync(sum, c[w][0], N, wmma::mem_row_major);
  wmma::mma_sync(sum, left, right, sum, sizeof(Stored) == 1); // EXPECT: warning tensor-core: slower
  wmma::store_matrix_sync(d[w][0], sum, M, wmma::mem_col_major);
  bool all = true;
  for (int i = t % 32; i < M * N; i += 32)
    all &= float(d[w][i % N][i / N]) == D(i / N, i % N, K);
#ifndef HIPSHIFT_OPAQUE_FRAGMENTS
  all &= left.num_elements == LeftSize && right.num_elements == RightSize;
  if (M == N && M == 16)
    all &= float(sum.x[7]) == D(t % 32 / 4 + 8, t % 4 * 2 + 9, K) && float(sum.x[2]) == D(t % 32 / 4 + 8, t % 4 * 2, K);
#endif
  return all;
}

TEST(fragments) {
  CLAIM(multiplies<16, 16, 16, half, half, float, 16, 16>(t));
  CLAIM(multiplies<8, 32, 16, half, half, half, 16, 16>(t));
  CLAIM(multiplies<32, 8, 16, signed char, signed char, int, 16, 4>(t));
}
TEST(square_fragments) {
  CLAIM(multiplies<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, 8, 8>(t));
  CLAIM(multiplies<16, 16, 16, signed char, signed char, int, 8, 8>(t));
}
TEST(wide_fragments) {
  CLAIM(multiplies<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, 4, 16>(t));
  CLAIM(multiplies<16, 16, 8, wmma::precision::tf32, float, float, 4, 4>(t));
  CLAIM(multiplies<8, 8, 4, double, double, double, 1, 1>(t));
  CLAIM(wmma::__float_to_tf32(hidden(1.00048828125f)) == 1.0009765625f);
}

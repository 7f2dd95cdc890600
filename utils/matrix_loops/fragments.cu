#include <mma.h>
using namespace nvcuda;

// Shared memory holds 128 rows of 256 halves: 64 of A, and then the 64 columns of B.
extern "C" __global__ __launch_bounds__(128) void fragments(float *c, int depth) {
  extern __shared__ __align__(32) half rows[][256];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4][4];
  for (auto &row : sums)
    for (auto &sum : row)
      wmma::fill_fragment(sum, 0);
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a[4];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      wmma::load_matrix_sync(a[i], &rows[16 * i][k], 256);
      wmma::load_matrix_sync(b[i], &rows[64 + 16 * i][k], 256);
    }
#pragma unroll
    for (int i = 0; i < 16; ++i)
      wmma::mma_sync(sums[i / 4][i % 4], a[i / 4], b[i % 4], sums[i / 4][i % 4]);
  }
#pragma unroll
  for (int i = 0; i < 16; ++i)
    wmma::store_matrix_sync(c + 256 * i, sums[i / 4][i % 4], 16, wmma::mem_row_major);
}

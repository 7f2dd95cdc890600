#include "heat/grid.h"

#include <cassert>
#include <utility>

#if CUDART_VERSION < 11020
#error "stream-ordered allocation needs CUDA 11.2"
#endif

__global__ void step(const float *from, float *to, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= side || y >= side)
    return;
  const int at = y * side + x;
  if (x == 0 || y == 0 || x == side - 1 || y == side - 1)
    to[at] = y == 0 ? 100.f : 0.f;
  else
    to[at] = 0.25f * (from[at - 1] + from[at + 1] + from[at - side] + from[at + side]);
}

__global__ void sum(const float *cells, int count, double *total) {
  double part = 0;
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    part += cells[i];
#if __CUDA_ARCH__ >= 600
  atomicAdd(total, part);
#else
  assert(!"adding doubles atomically needs Pascal");
#endif
}

double diffuse(Grid &grid, int steps, cudaStream_t stream) {
  Grid spare(grid.side);
  float *from = grid.cells, *to = spare.cells;
  const dim3 threads(16, 16), blocks((grid.side + 15) / 16, (grid.side + 15) / 16);
  for (int i = 0; i < steps; ++i, std::swap(from, to))
    step<< <blocks, threads, 0, stream>> >(from, to, grid.side);

  double *total, result;
  CHECK(cudaMallocAsync(&total, sizeof result, stream));
  CHECK(cudaMemsetAsync(total, 0, sizeof result, stream));
  sum<<<1, 256, 0, stream>>>(from, grid.side * grid.side, total);
  CHECK(cudaMemcpyAsync(&result, total, sizeof result, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaFreeAsync(total, stream));
  CHECK(cudaStreamSynchronize(stream));
  return result;
}

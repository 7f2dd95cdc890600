#include "stats/reduce.h"

// Written for warps of 32 lanes, as CUDA code is.
__global__ void add(const int *values, int count, Totals *totals) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  int value = at < count ? values[at] : 0;
  const unsigned positives = __ballot_sync(0xffffffff, value > 0);
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffff, value, distance);
  if (threadIdx.x % 32 == 0) {
    atomicAdd(&totals->sum, value);
    atomicAdd(&totals->positives, __popc(positives));
  }
}

Totals reduce(const int *values, int count, cudaStream_t stream) {
  Totals *totals, result;
  CHECK(cudaMallocAsync(&totals, sizeof result, stream));
  CHECK(cudaMemsetAsync(totals, 0, sizeof result, stream));
  add<<<(count + 255) / 256, 256, 0, stream>>>(values, count, totals);
  CHECK(cudaMemcpyAsync(&result, totals, sizeof result, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaFreeAsync(totals, stream));
  CHECK(cudaStreamSynchronize(stream));
  return result;
}

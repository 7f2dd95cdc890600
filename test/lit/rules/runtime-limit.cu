// RUN: %check_port

//--- grid.cu
#include <algorithm>
#include <climits>
__global__ void clear(char *, size_t) {}
void clear_all(char *bytes, size_t count, const cudaDeviceProp &gpu) {
  size_t most = std::min<size_t>(count / 256, 0x7fffffff); // EXPECT: warning runtime-limit: 2^32
  dim3 grid(most);
  clear<<<grid, 256>>>(bytes, count);
  clear<<<gpu.maxGridSize[0], 256>>>(bytes, count); // EXPECT: warning runtime-limit: 2^32
  size_t limit = INT_MAX, blocks = 65535;
  clear<<<blocks, 256>>>(bytes, std::min<size_t>(limit, INT_MAX));
}
bool shares(const cudaDeviceProp &gpu) {
  return gpu.unifiedAddressing; // EXPECT: warning runtime-limit: may leave 'unifiedAddressing' at 0
}
void frame(cudaTextureDesc &sampling) {
  sampling.borderColor[0] = 0.f;
  sampling.borderColor[3] = 1.f; // EXPECT: warning runtime-limit: border colour
}
// CHECK: clear<<<grid, 256>>>(bytes, count);
// NO-COMPILE: only names change

//--- blas.cpp
#include <cublas_v2.h>
void solve(cublasHandle_t blas, float **a, float **b, int *pivots, int *info) {
  cublasSgetrfBatched(blas, 2, a, 2, nullptr, info, 1);
  cublasSgelsBatched(blas, CUBLAS_OP_N, 2, 2, 1, a, 2, b, 2, info, pivots, 1);
  cublasSgelsBatched(blas, CUBLAS_OP_N, 2, 2, 1, a, 2, b, 2, info, nullptr, 1); // EXPECT: error runtime-limit: one int for each
  cublasSgetrsBatched(blas, CUBLAS_OP_N, 2, 1, a, 2, NULL, b, 2, info, 1); // EXPECT: error runtime-limit: pivots
}
// CHECK: hipblasSgetrfBatched(blas, 2, a, 2, nullptr, info, 1);

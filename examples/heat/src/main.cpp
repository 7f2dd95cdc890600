#include "heat/grid.h"

#include <cuda_profiler_api.h>

#include <cstdio>

extern "C" int print_device(void);

int main() try {
  CHECK(cuInit(0));
  if (print_device() != 0)
    return 1;

  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  Grid grid(512);
  CHECK(cudaProfilerStart());
  const double heat = diffuse(grid, 1000, stream);
  CHECK(cudaProfilerStop());
  std::printf("total heat %.1f\n", heat);
  CHECK(cudaStreamDestroy(stream));
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

#include <cuda_runtime_api.h>
#include <stdio.h>

int print_device(void) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  printf("%d GPUs: %s\n", count, cudaGetErrorString(status));
  return status;
}

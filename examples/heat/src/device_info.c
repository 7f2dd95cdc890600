#include <cuda_runtime_api.h>
#include <stdio.h>

int print_device(void) {
  struct cudaDeviceProp device;
  cudaError_t cudaError = cudaGetDeviceProperties(&device, 0);
  if (cudaError != cudaSuccess)
    fprintf(stderr, "no device: %s\n", cudaGetErrorString(cudaError));
  else
    printf("%s, %zu MiB\n", device.name, device.totalGlobalMem >> 20);
  return cudaError;
}

// RUN: %check_port

__global__ void child() {}
__global__ void parent() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, 1); // EXPECT: error device-launch: call 'cudaStreamCreateWithFlags'
  child<<<1, 32, 0, stream>>>(); // EXPECT: error device-launch: launch a kernel
}
void start() { parent<<<1, 1>>>(); cudaDeviceSynchronize(); }
// CHECK: void start() { parent<<<1, 1>>>(); hipDeviceSynchronize(); }

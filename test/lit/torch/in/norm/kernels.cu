// The kinds of kernel that extensions have: reductions by warp and by block, a scan, atomics on
// half, and weights of four bits.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/native/cuda/block_reduce.cuh>
#include <c10/cuda/CUDAGuard.h>
#include <cuda_fp16.h>
#include <torch/extension.h>

#if !defined(WITH_CUDA) || CAPABILITY != 80
#error the script's macros did not arrive
#endif

namespace utils = at::native::cuda_utils;

// One warp for each row of 32.
template <class T> __global__ void row_sums(const T *in, T *out) {
  T sum = in[threadIdx.x];
  for (int step = C10_WARP_SIZE / 2; step; step /= 2)
    sum += WARP_SHFL_XOR(sum, step);
  out[threadIdx.x] = sum;
}

template <class T> __global__ void row_scans(const T *in, T *out) {
  const int lane = at::cuda::getLaneId();
  T sum = in[threadIdx.x];
  for (int step = 1; step < C10_WARP_SIZE; step *= 2)
    if (const T before = WARP_SHFL_UP(sum, step); lane >= step)
      sum += before;
  out[threadIdx.x] = sum;
}

template <class T> __global__ void block_results(const T *in, T *out) {
  __shared__ float shared[C10_WARP_SIZE];
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  const float sum = utils::BlockReduceSum<float, utils::Block2D>(in[thread], shared);
  const float most = utils::BlockReduceMax<float, utils::Block2D>(float(in[thread]) - thread, shared);
  const int rank = __popc(WARP_BALLOT(in[thread] > 0) & at::cuda::getLaneMaskLt());
  out[thread] = thread == 0 ? sum + most : rank;
}

// Adds the two weights of four bits in each word's halves to the two sums.
__global__ void add_weights(__half2 *sums, __half *count) {
  unsigned pair;
  asm("lop3.b32 %0, %1, 0x000f000f, 0x64006400, 0xea;" : "=r"(pair) : "r"(threadIdx.x % 4 * 0x20011));
  atomicAdd(sums, __hsub2(reinterpret_cast<__half2 &>(pair), __float2half2_rn(1024)));
  atomicAdd(count, __float2half(1));
}

void run(int kind, torch::Tensor in, torch::Tensor out) {
  const at::cuda::CUDAGuard guard(in.device());
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const int threads = std::min(3 * at::cuda::warp_size(), 1024);
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, in.scalar_type(), "run", [&] {
    const auto kernel = kind == 0 ? row_sums<scalar_t> : kind == 1 ? row_scans<scalar_t> : block_results<scalar_t>;
    kernel<<<1, kind == 2 ? dim3(16, threads / 16) : dim3(threads), 0, stream>>>(in.data_ptr<scalar_t>(),
                                                                               out.data_ptr<scalar_t>());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  C10_CUDA_CHECK(cudaStreamSynchronize(stream));
}

void run_weights(torch::Tensor out) {
  add_weights<<<1, 96>>>(out.data_ptr<__half2>(), out.data_ptr<__half>() + 2);
  C10_CUDA_CHECK(cudaDeviceSynchronize());
}

#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <string>
#include <vector>

static const char *const header = "__device__ inline unsigned lane() {\n"
                                  "  unsigned id;\n"
                                  "  asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(id));\n"
                                  "  return id;\n"
                                  "}\n";

static const char *const sums = R"(
#include <cuda_fp16.h>
#include "lane.h"
extern "C" __global__ void kernel(int *out) {
  assert(out != NULL);
  int sum = std::move(threadIdx.x) * SCALE;
  for (int step = warpSize / 2; step; step /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, step);
  if constexpr (SCALE > 1)
    if (lane() == 0)
      out[threadIdx.x / warpSize] = sum + __half2int_rn(__float2half(OFFSET));
}
)";

static void run(const std::string &source, std::vector<const char *> options) {
  const char *name = "lane.h";
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source.c_str(), "kernel.cu", 1, &header, &name);
  if (nvrtcCompileProgram(program, options.size(), options.data()) != NVRTC_SUCCESS)
    return;
  size_t size;
  nvrtcGetPTXSize(program, &size);
  std::vector<char> code(size);
  nvrtcGetPTX(program, code.data());

  CUmodule module;
  CUfunction kernel;
  CUdeviceptr memory;
  int out[2];
  void *arguments[] = {&memory};
  cuModuleLoadData(&module, code.data());
  cuModuleGetFunction(&kernel, module, "kernel");
  cuMemAlloc(&memory, sizeof out);
  cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
  cuMemcpyDtoH(out, memory, sizeof out);
  std::printf("%d %d\n", out[0], out[1]);
}

int main() {
  cuInit(0);
  const std::string architecture = "--gpu-architecture=compute_" + std::to_string(80);
  run(sums, {architecture.c_str(), "--define-macro=SCALE=2", "-D", "OFFSET=2.5f", "--use_fast_math",
             "-lineinfo", "--maxrregcount=32", "-Xptxas", "-v", "--fmad=false"});

  std::string votes = "int odd(int t) { return t % 2; }\n";
  votes += "extern \"C\" __global__ void kernel(int *out) {\n";
  votes += "  out[threadIdx.x / 32] = __popc(__ballot_sync(~0u, odd(threadIdx.x) || threadIdx.x > 55));\n}";
  run(votes, {"-arch", "sm_70", "-std=c++11", "-default-device"});
}

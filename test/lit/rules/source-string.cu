// RUN: %check_port
// What the ported strings compute is tested in ../emulated/.

//--- direct.cpp
#include <nvrtc.h>
#include <string>
const char *plain = "extern \"C\" __global__ void copy(int *p) { p[0] = p[1]; }\n";
// CHECK: const char *plain = "extern \"C\" __global__ void copy(int *p) { p[0] = p[1]; }\n";
const char *manual = "__global__ void k(int *p) { *p = warpSize; }";
// CHECK-NEXT: const char *manual = "__global__ void k(int *p) { *p = warpSize; }";
static const std::string halves = R"cuda(
#include <cuda_fp16.h>
__global__ void k(__half *p) { p[warpSize] = p[0]; }
)cuda";
// CHECK: #ifndef __HIPCC_RTC__
// CHECK-NEXT: #include <hip/hip_fp16.h>
// CHECK-NEXT: #endif
// CHECK-NEXT: __global__ void k(__half *p) { p[32] = p[0]; }
#define SPLIT "__global__ void k(int *p) { *p = warp" \
              "Size + \061; }"
// CHECK: #define SPLIT "__global__ void k(int *p) { *p = 32" \
// CHECK-NEXT: " + \061; }"
void build(nvrtcProgram *p) {
  nvrtcCreateProgram(p, plain, "a.cu", 0, nullptr, nullptr);
  nvrtcCreateProgram(p, halves.c_str(), "b.cu", 0, NULL, NULL);
  nvrtcCreateProgram(p, SPLIT, "c.cu", 0, 0, 0);
  const char *manual = "__device__ int inner = warpSize;";
// CHECK: const char *manual = "__device__ int inner = 32;";
  const char *headers[] = {manual}, *names[] = {"warpSize.h"};
// CHECK-NEXT: const char *headers[] = {manual}, *names[] = {"warpSize.h"};
  nvrtcCreateProgram(p, "#include \"warpSize.h\"", "d.cu", 1, headers, names);
}

//--- indirect.cpp
#include <nvrtc.h>
#include <iostream>
#include <sstream>
#include <string>
static void compile(const char *name, const std::string &source) {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source.c_str(), name, 0, nullptr, nullptr);
}
static std::string second() { return "__device__ int second = warpSize;"; }
// CHECK: static std::string second() { return "__device__ int second = 32;"; }
void build(bool wide) {
  std::string source = "__global__ void k(int *p) {\n";
  source += "  *p = warpSize;\n";
// CHECK: source += "  *p = 32;\n";
  source.append("}\n");
  std::cout << source << "warpSize";
  compile("warpSize", source);
// CHECK: std::cout << source << "warpSize";
// CHECK-NEXT: compile("warpSize", source);
  std::ostringstream stream;
  stream << "#define LANES warpSize" << std::endl << second();
// CHECK: stream << "#define LANES 32" << std::endl << second();
  compile("b.cu", wide ? stream.str() : std::string("__device__ int third = warpSize;"));
// CHECK-NEXT: compile("b.cu", wide ? stream.str() : std::string("__device__ int third = 32;"));
}

//--- partly.cpp
#include <nvrtc.h>
#include <string>
void build(nvrtcProgram *p, int n) {
  const std::string source = "__global__ void k(int *p) { *p = " + std::to_string(n) + " * warpSize; }";
// CHECK: {{.*}} + std::to_string(n) + " * 32; }";
  nvrtcCreateProgram(p, source.data(), "a.cu", 0, 0, 0); // EXPECT: warning loaded-code: can be followed
}
void extend(std::string &);
void change(nvrtcProgram *p) {
  std::string source{"__device__ int lanes = warpSize;"};
// CHECK: std::string source{"__device__ int lanes = 32;"};
  extend(source);
  nvrtcCreateProgram(p, source.c_str(), "a.cu", 0, 0, 0); // EXPECT: warning loaded-code: can be followed
  char sized[40] = "__device__ int lanes = warpSize;";
// CHECK: char sized[40] = "__device__ int lanes = warpSize;";
  nvrtcCreateProgram(p, sized, "b.cu", 0, 0, 0); // EXPECT: warning loaded-code: can be followed
}

//--- supported.cpp
#include <nvrtc.h>
const char *source = "__global__ void k(int *p) {\n"
                     "  *p = __shfl_xor_sync(~0u, *p, 1);\n"
                     "}\n";
// CHECK: "#define HIPSHIFT_WARP_H\n"
// CHECK-NOT: {{.*}}#include <{{.*}}
// CHECK: "  *p = hipshift::shfl_xor_sync(~0u, *p, 1);\n"
void build(nvrtcProgram *p) { nvrtcCreateProgram(p, source, "a.cu", 0, 0, 0); }

//--- wrapper.h
#include <nvrtc.h>
inline void compile(nvrtcProgram *p, const char *source) {
  nvrtcCreateProgram(p, source, "a.cu", 0, 0, 0); // EXPECT: warning loaded-code: can be followed
}
static const char *const elsewhere = "__device__ int lanes = warpSize;";
static const char *const portable = "__device__ int one = 1;";
// CHECK: static const char *const elsewhere = "__device__ int lanes = warpSize;";

//--- wrapped.cpp
#include "wrapper.h"
void build(nvrtcProgram *p) {
  compile(p, "__device__ int lanes = warpSize;");
// CHECK: compile(p, "__device__ int lanes = 32;");
  nvrtcCreateProgram(p, portable, "a.cu", 0, 0, 0);
}

//--- unported.cpp
#include "wrapper.h"
const char *source = "__global__ void k(unsigned *p) {\n"
                     "  asm(\"mov.u32 %0, %%smid;\" : \"=r\"(*p));\n" // EXPECT: error source-string: in source for NVRTC, the inline PTX 'mov.u32'
                     "}\n";
const char *atomics = "#include <cuda/atomic>\n" // EXPECT: error source-string: needs hipshift/scoped_atomic.h
                      "__device__ cuda::atomic<int> count;\n";
void build(nvrtcProgram *p) {
  nvrtcCreateProgram(p, source, "a.cu", 0, 0, 0);
  nvrtcCreateProgram(p, atomics, "b.cu", 0, 0, 0);
  nvrtcCreateProgram(p, elsewhere, "c.cu", 0, 0, 0); // EXPECT: error source-string: another file holds
}
// CHECK: const char *atomics = "#include <cuda/atomic>\n"

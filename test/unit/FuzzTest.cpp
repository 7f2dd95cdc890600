// Inputs of each kind that has crashed a reader, held it up, or given edits that overlap.

#include "Targets.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

std::string repeated(StringRef Text, size_t Count) {
  std::string All;
  for (; Count > 0; --Count)
    All += Text;
  return All;
}

void expectSurvives(StringRef Target, std::initializer_list<std::string> Inputs) {
  for (const std::string &Input : Inputs)
    EXPECT_EQ(toString(fuzz::run(Target, Input)), "") << Input.substr(0, 400);
}

TEST(Fuzz, Tokens) {
  const std::string TwoElses =
      "__device__ void f(int &x) {\n#if A\nasm(\"wgmma.fence;\" : \"=r\"(x));\n"
      "#else\nx = 1 + x;\n#else\nasm(\"wgmma.fence;\");\n#endif\n}\n";
  expectSurvives("tokens",
                 {TwoElses, "{\n#ifdef\n#else.__shfl_sync(\n}__device__ operator(float3{\n#endif",
                  "int f(const float4 &v, float4);\ntypedef struct { int x; } float2;\f\fXy",
                  "__device__ (){while}", "extern __shared__ __shared__ [2]",
                  R"(asm asm("mov.b32 %0, 1;" : "=r"(x)))", "<<<()<<<>> >",
                  "a<<<b k<<<grid, block>>>()\f\fl"});
}

TEST(Fuzz, Ptx) {
  expectSurvives("ptx", {repeated(".reg .b32 r<256>;", 5000), repeated("{ .reg .b32 t;", 20000)});
}

TEST(Fuzz, BuildFiles) {
  expectSurvives("cmake", {"project(p CUDA)\n" + repeated("if(A)\n", 20000),
                           "set(CUDA_FLAGS " + repeated("$<$<A>:", 5000) + "-G)\n"});
  expectSurvives("make", {"a: a.cu\n\tnvcc -Xcompiler " + repeated("\\", 50000) + " a.cu\n",
                          "A = $(A) $(A) nvcc\na: a.cu\n\t$(A) a.cu\n"});
}

TEST(Fuzz, Commands) {
  expectSurvives("commands", {repeated("[", 100000), "nvcc @RSP\f" + repeated("@RSP ", 100)});
}

TEST(Fuzz, Settings) {
  expectSurvives("mappings", {"include: [a, \"", "? [\n", "mappings:\n- {a: ]",
                              repeated("[", 100000), "exclude: " + repeated("[", 100000)});
  expectSurvives("baseline", {repeated("[", 100000), R"({"version": 1, "findings": [{}]})"});
}

} // namespace
} // namespace hipshift

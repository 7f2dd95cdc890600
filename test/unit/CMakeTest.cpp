#include "BuildFileHarness.h"

namespace hipshift {
namespace {

/// The file is that of a subdirectory, in a project that has the language and the toolkit.
class CMake : public testing::Test, public FakeProject {
protected:
  CMake() {
    addFile("CMakeLists.txt", "project(p CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)\n");
    addSource("sub/a.cu");
  }

  std::string sub(StringRef Text) { return port("sub/CMakeLists.txt", Text); }
  std::string top(StringRef Text) { return port("CMakeLists.txt", Text); }
};

TEST_F(CMake, PortsTheLanguage) {
  EXPECT_EQ(top("PROJECT(p CUDA) # \xE9\nif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n"
                "  set(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\nmessage(CUDA)"),
            "set(CMAKE_HIP_ARCHITECTURES gfx942 CACHE STRING \"GPUs to build for\")\n"
            "PROJECT(p CXX HIP) # \xE9\n"
            "# Device code is optimised in every build type, as it was by nvcc.\n"
            "add_compile_options(\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>\")\n"
            "message(CUDA)");
}

TEST_F(CMake, FollowsTheLanguageThroughVariables) {
  const std::string Ported =
      top("set(L CXX CUDA)\nset(API CUDA)\nproject(p ${L})\nif(CUDA IN_LIST languages)\nendif()\n");
  EXPECT_TRUE(
      StringRef(Ported).starts_with("set(L CXX HIP)\nset(API CUDA)\nset(CMAKE_HIP_ARCHITECTURES"));
  EXPECT_TRUE(StringRef(Ported).ends_with("if(HIP IN_LIST languages)\nendif()\n"));
}

TEST_F(CMake, MarksEveryCudaSource) {
  EXPECT_EQ(sub("add_library(a STATIC \"my a.cu\" b.cpp $<$<BOOL:${X}>:c.cu>)"),
            "add_library(a STATIC \"my a.cu\" b.cpp $<$<BOOL:${X}>:c.cu>)\n"
            "set_source_files_properties(\"my a.cu\" c.cu PROPERTIES LANGUAGE HIP)\n");
  EXPECT_EQ(sub("  target_sources(up PRIVATE ${ARGN})\n"),
            "  target_sources(up PRIVATE ${ARGN})\n  set(hip_sources ${ARGN})\n"
            "  list(FILTER hip_sources INCLUDE REGEX \"\\\\.cu$\")\n"
            "  set_source_files_properties(${hip_sources} TARGET_DIRECTORY up PROPERTIES LANGUAGE "
            "HIP)\n");
  for (const StringRef Text :
       {"set(S b.cpp)\nadd_library(a ${S})\n",
        "set_source_files_properties(a.cu PROPERTIES LANGUAGE CXX)\nadd_library(a a.cu)\n"})
    EXPECT_EQ(sub(Text), Text.str());
  Options.Extension = "hip";
  EXPECT_EQ(sub("add_library(a a.cu) # b.cu\n"), "add_library(a a.hip) # b.cu\n");
}

TEST_F(CMake, PortsFlagsInEachForm) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-keep -Xcompiler=-Wall,-w> -keep)\n",
       "add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-save-temps -Wall;-w> -keep)\n"},
      {"add_compile_options(\"$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-ffast-math>\")\n",
       "add_compile_options(\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_host -ffast-math>\")\n"},
      {"add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:\n  -arch=sm_70\n  --extended-lambda\n>)\n",
       ""},
      {"string(APPEND CMAKE_CUDA_FLAGS_RELEASE \" -arch=native --fmad=false\")\n",
       "string(APPEND CMAKE_HIP_FLAGS_RELEASE \" -ffp-contract=off\")\n"},
      {"set(CMAKE_CUDA_FLAGS -dc)\n",
       "set(CMAKE_HIP_FLAGS \"$CACHE{CMAKE_HIP_FLAGS} -fgpu-rdc -c\")\n"},
      {"list(APPEND F -gencode arch=compute_70,code=sm_70 -O2)\n", "list(APPEND F -O2)\n"},
      {"set_target_properties(a PROPERTIES\n  CUDA_ARCHITECTURES \"70;80\"\n  CUDA_STANDARD 17)\n",
       "set_target_properties(a PROPERTIES\n  HIP_STANDARD 17)\n"},
      {"set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n",
       "add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)\n"
       "add_link_options($<$<LINK_LANGUAGE:HIP>:-fgpu-rdc> $<$<LINK_LANGUAGE:HIP>:--hip-link>)\n"},
  };
  for (const auto &[Cuda, Hip] : Cases) {
    EXPECT_EQ(sub(Cuda), Hip.str());
    EXPECT_EQ(findings(), "") << Cuda.str();
  }
}

TEST_F(CMake, FindsEachLibraryWhereItIsUsed) {
  EXPECT_EQ(sub("if(A)\n  link_libraries(CUDA::cufft)\nendif()\n"
                "link_libraries(CUDA::cudart cuda CUDA::cufft_static culibos)\n"
                "link_libraries(${CUDA_CUFFT_LIBRARIES})\n"),
            "if(A)\n  find_package(hipfft REQUIRED)\n  link_libraries(hip::hipfft)\nendif()\n"
            "find_package(hipfft REQUIRED)\n"
            "link_libraries(hip::host hip::hipfft)\nlink_libraries(hip::hipfft)\n");
  EXPECT_TRUE(StringRef(sub("link_libraries(CUDA::cublas CUDA::cusolver)\n"))
                  .ends_with("link_libraries(roc::hipblas roc::hipsolver;roc::hipsparse)\n"));
  Options.Roc = true;
  EXPECT_EQ(sub("link_libraries(CUDA::cublas)\n"),
            "find_package(hipblas REQUIRED)\nfind_package(rocblas REQUIRED)\n"
            "link_libraries(roc::hipblas;roc::rocblas)\n");
}

TEST_F(CMake, GivesSourcesWhatTheyNeed) {
  addSource("sub/host.c");
  addSource("sub/a.cu", {.Standard = 20});
  EXPECT_EQ(
      sub("add_library(h host.c)\ntarget_link_libraries(h m)\n"),
      "list(APPEND CMAKE_PREFIX_PATH ${CMAKE_HIP_COMPILER_ROCM_ROOT} $ENV{ROCM_PATH} /opt/rocm)\n"
      "find_package(hip REQUIRED)\nadd_library(h host.c)\n"
      "target_link_libraries(h hip::host)\ntarget_link_libraries(h m)\n");
  EXPECT_EQ(sub("target_include_directories(h PUBLIC ${CUDAToolkit_INCLUDE_DIRS})\n"),
            "target_include_directories(h PUBLIC ${hip_INCLUDE_DIRS})\n"
            "target_compile_definitions(h PUBLIC __HIP_PLATFORM_AMD__)\n");
  EXPECT_TRUE(StringRef(sub("add_library(d a.cu)\n"))
                  .ends_with("target_compile_features(d PRIVATE hip_std_20)\n"));
  EXPECT_EQ(Last.SatisfiedSources, std::set<std::string>{"/p/sub/a.cu"});
}

TEST_F(CMake, MakesDeviceCodeRelocatableOnlyIfThereIsAnyToLink) {
  addSource("sub/a.cu", {.CopiesStaticSymbol = true});
  const auto IsRelocatable = [&](StringRef Lines) {
    return StringRef(sub(Lines.str() +
                         "set_target_properties(a PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\n"))
        .contains("-fgpu-rdc");
  };
  EXPECT_FALSE(IsRelocatable("add_executable(a a.cu b.cpp)\n"));
  EXPECT_EQ(findings(), "");
  for (const StringRef Lines : {"add_executable(a a.cu b.cu)\n", "add_library(a a.cu)\n",
                                "add_executable(a a.cu)\ntarget_link_libraries(a b)\n"}) {
    EXPECT_TRUE(IsRelocatable(Lines)) << Lines.str();
    EXPECT_EQ(findings(), "warning build-file\n");
  }
}

TEST_F(CMake, AsksNothingOfABuildWithoutTheGpu) {
  addFile("CMakeLists.txt", "project(p CXX)\nif(GPU)\nenable_language(CUDA)\nendif()\n");
  addSource("sub/a.cu", {.Standard = 20});
  EXPECT_TRUE(StringRef(sub("list(APPEND S a.cu)\nadd_library(d ${S})\n"))
                  .ends_with("if(CMAKE_HIP_COMPILER_LOADED)\n  target_compile_features(d PRIVATE "
                             "hip_std_20)\nendif()\n"));
  EXPECT_EQ(sub("add_compile_options($<$<COMPILE_LANGUAGE:CXX,CUDA>:-O0>)\n"),
            "add_compile_options($<$<COMPILE_LANGUAGE:CXX,HIP>:-O0>)\n");
}

TEST_F(CMake, KeepsFlagAndValueTogetherInAListOfOptions) {
  // CMake would remove the second -O0, and leave -Xarch_device without its value.
  EXPECT_EQ(sub("set(F -O0 -G -keep-dir x)\nset(ALL ${F})\nadd_compile_options(${ALL})\n"),
            "set(F -O0 \"SHELL:-Xarch_device -g\" \"SHELL:-Xarch_device -O0\")\nset(ALL ${F})\n"
            "add_compile_options(${ALL})\n");
}

TEST_F(CMake, ReplacesFindCuda) {
  const std::string Ported = top("find_package(CUDA 9 REQUIRED)\nproject(p)\n"
                                 "set(CMAKE_CXX_FLAGS -ffast-math)\n"
                                 "list(APPEND CUDA_NVCC_FLAGS \"-arch=sm_35;-G\")\n"
                                 "CUDA_ADD_EXECUTABLE(a sub/a.cu OPTIONS -ftz=true)\n");
  EXPECT_TRUE(StringRef(Ported).starts_with("project(p)\n"));
  EXPECT_TRUE(StringRef(Ported).contains("enable_language(HIP)\n"));
  EXPECT_EQ(
      Ported.substr(Ported.find("list(APPEND HIP_")),
      "list(APPEND HIP_HIPCC_FLAGS \"-Xarch_device;-g;-Xarch_device;-O0\")\n"
      "ADD_EXECUTABLE(a sub/a.cu)\n"
      "set_source_files_properties(sub/a.cu PROPERTIES LANGUAGE HIP)\n"
      "string(REPLACE \";\" \" \" hip_CMAKE_CXX_FLAGS \" ${CMAKE_CXX_FLAGS} \")\n"
      "string(REPLACE \"-ffast-math\" \"-Xarch_host -ffast-math\" hip_CMAKE_CXX_FLAGS "
      "\"${hip_CMAKE_CXX_FLAGS}\")\n"
      "string(REPLACE \";\" \" \" hip_options \"${hip_CMAKE_CXX_FLAGS} ${HIP_HIPCC_FLAGS} "
      "-fgpu-flush-denormals-to-zero\")\n"
      "target_compile_options(a PRIVATE \"$<$<COMPILE_LANGUAGE:HIP>:SHELL:${hip_options}>\")\n"
      "target_link_libraries(a hip::host)\n");
}

TEST_F(CMake, MovesTheTypeOfALibraryBeforeItsSources) {
  EXPECT_TRUE(StringRef(top("find_package(CUDA)\ncuda_add_library(a sub/a.cu SHARED)\n"))
                  .contains("add_library(a SHARED sub/a.cu)\n"));
}

TEST_F(CMake, ReportsWhatItCannotFollow) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"cuda_parse_nvcc_options(out -w)\n", "error build-file\n"},
      {"set_property(TARGET a PROPERTY CUDA_OPTIX_COMPILATION ON)\n", "error build-file\n"},
      {"find_package(CUDNN)\n", "warning build-file\n"},
      {"set(A ${CMAKE_CUDA_HOST_LINK_LAUNCHER})\n", "warning build-file\n"},
      {"set(A [[CUDA\n", "warning build-file\n"},
  };
  for (const auto &[Text, Findings] : Cases) {
    EXPECT_EQ(sub(Text), Text.str());
    EXPECT_EQ(findings(), Findings.str()) << Text.str();
  }
}

TEST_F(CMake, KeepsGccsFlagsFromClang) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"add_compile_options(-Wall -Wlogical-op -ffast-math)\n",
       "add_compile_options(-Wall $<$<NOT:$<COMPILE_LANGUAGE:HIP>>:-Wlogical-op> "
       "\"SHELL:$<$<COMPILE_LANGUAGE:HIP>:-Xarch_host> -ffast-math\")\n"},
      {"set_target_properties(a PROPERTIES COMPILE_FLAGS \"-w -fipa-pta\")\n",
       "set_target_properties(a PROPERTIES COMPILE_FLAGS \"-w\")\ntarget_compile_options(a PRIVATE "
       "$<$<NOT:$<COMPILE_LANGUAGE:HIP>>:-fipa-pta>)\n"},
      {"add_definitions(-DA -fno-tree-pre)\n", "add_definitions(-DA)\nadd_compile_options($<$<NOT:$"
                                               "<COMPILE_LANGUAGE:HIP>>:-fno-tree-pre>)\n"},
      {"add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-tree-pre>)\n",
       "add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-tree-pre>)\n"},
      {"add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${H}>)\n",
       "add_compile_options($<$<COMPILE_LANGUAGE:HIP>:SHELL:${H}>)\n"},
      {"set(CMAKE_CXX_FLAGS \"-O2 -flto\")\nset(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)\n",
       "set(CMAKE_CXX_FLAGS \"-O2\")\n"},
      {"string(APPEND CMAKE_CXX_FLAGS \" -pthread ${OpenMP_CXX_FLAGS}\")\n",
       "string(APPEND CMAKE_CXX_FLAGS \" -pthread ${OpenMP_CXX_FLAGS}\")\n"
       "add_link_options(\"$<$<LINK_LANGUAGE:HIP>:SHELL:-pthread -fopenmp -lomp>\")\n"},
      {"target_compile_definitions(a PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)\n",
       "target_compile_definitions(a PRIVATE HIP_API_PER_THREAD_DEFAULT_STREAM)\n"
       "target_compile_options(a PRIVATE "
       "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-default-stream=per-thread>)\n"},
  };
  for (const auto &[Cuda, Hip] : Cases)
    EXPECT_EQ(sub(Cuda), Hip.str());
}

TEST_F(CMake, RaisesTheStandardHoweverItIsSet) {
  addSource("sub/a.cu", {.Standard = 17});
  for (const StringRef Setting :
       {"set(CMAKE_CXX_STANDARD 11)\n", "set(S 14)\nset(CMAKE_CUDA_STANDARD ${S})\n"})
    EXPECT_TRUE(StringRef(sub(Setting.str() + "add_library(d a.cu)\n"))
                    .ends_with("target_compile_features(d PRIVATE hip_std_17)\n"))
        << Setting.str();
  EXPECT_FALSE(StringRef(sub("set(S 20)\nset(CMAKE_CUDA_STANDARD ${S})\nadd_library(d a.cu)\n"))
                   .contains("hip_std"));
  EXPECT_EQ(sub("set(S 11)\nlist(APPEND CUDA_NVCC_FLAGS -std=c++${S})\n"),
            "set(S 11)\nlist(APPEND HIP_HIPCC_FLAGS -std=c++17)\n");
}

TEST_F(CMake, MarksASourceWhateverItsSpelling) {
  EXPECT_TRUE(StringRef(sub("add_library(d sub/a)\n"))
                  .ends_with("properties(sub/a.cu PROPERTIES LANGUAGE HIP)\n"));
  EXPECT_TRUE(StringRef(sub("set(S $<$<BOOL:1>:a.cu>)\nadd_library(d ${S})\n"))
                  .contains("(a.cu PROPERTIES LANGUAGE HIP)\n"));
  EXPECT_TRUE(
      StringRef(sub("file(GLOB S *.c[up])\nadd_library(d ${S})\n")).contains("LANGUAGE HIP"));
}

TEST_F(CMake, FindsLibrariesBehindVariables) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"set(LIBS cufft)\nforeach(L ${LIBS})\nlink_libraries(CUDA::${L})\nendforeach()\n",
       "set(LIBS cufft)\nforeach(L ${LIBS})\nfind_package(hipfft REQUIRED)\nset(rocm_cufft "
       "hip::hipfft)\nlink_libraries(${rocm_${L}})\nendforeach()\n"},
      {"link_libraries(CUDA::cudart${SUFFIX})\n", "link_libraries(hip::host)\n"},
      {"set(N cufft)\nlink_libraries(-l${N})\n", "set(N hipfft)\nlink_libraries(-l${N})\n"},
      {"set(D cudart)\nlink_libraries(${D})\n", "set(D hip::host)\nlink_libraries(${D})\n"},
      {"set(PC_LIBS \"-lm -lcudart\")\n", "set(PC_LIBS \"-lm -lamdhip64\")\n"},
  };
  for (const auto &[Cuda, Hip] : Cases) {
    EXPECT_TRUE(StringRef(sub(Cuda)).ends_with(Hip)) << sub(Cuda);
    EXPECT_EQ(findings(), "") << Cuda.str();
  }
}

TEST_F(CMake, GivesNumbersToWhatComputesWithTheArchitectures) {
  EXPECT_TRUE(StringRef(sub("math(EXPR N \"${CMAKE_CUDA_ARCHITECTURES} * 10\")\n"))
                  .ends_with("given\nmath(EXPR N \"${PORTED_COMPUTE_CAPABILITY} * 10\")\n"));
}

TEST_F(CMake, LeavesNoDebris) {
  EXPECT_EQ(
      sub("a()\n\n# For each GPU.\nforeach(A ${ALL})\n  list(APPEND F -gencode "
          "arch=compute_${A},code=sm_${A})\n"
          "endforeach()\n\nif(B)\n  b()\nelse()\n  set(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\n"
          "set(CUDA_NVCC_FLAGS -arch=compute_70;-code=compute_70)\n"),
      "a()\n\nif(B)\n  b()\nendif()\nset(HIP_HIPCC_FLAGS)\n");
}

TEST_F(CMake, ReportsAnUnportedLibraryOnlyWhereItStopsTheBuild) {
  EXPECT_EQ(sub("link_libraries(m CUDA::cupti)\n"), "link_libraries(m)\n");
  EXPECT_EQ(findings(), "warning build-file\n");
  addSource("sub/b.cpp", {.UnportedLibraries = {"CUPTI"}});
  for (const auto &[Default, Level] : {std::pair("ON", "error"), {"OFF", "warning"}}) {
    portOnce("sub/CMakeLists.txt", fmt::format("option(X \"\" {})\nif(X AND Y)\nelseif(NOT "
                                               "X)\nelse()\nlink_libraries(CUDA::cupti)\nendif()\n",
                                               Default));
    EXPECT_EQ(findings(), fmt::format("{} build-file\n", Level));
  }
}

TEST_F(CMake, LeavesProjectsThatAlreadyServeAmd) {
  const StringRef Child = "add_library(a a.cu)\ntarget_link_libraries(a CUDA::cudart)\n";
  for (const StringRef Text :
       {"if(AMD)\nenable_language(HIP)\nelse()\nenable_language(CUDA)\nendif()\n",
        "if(USE_ROCM)\ninclude(amd)\nelse()\nenable_language(CUDA)\nendif()\n",
        "project(p CUDA)\nfind_package(Hipshift)\n"}) {
    addFile("CMakeLists.txt", Text);
    EXPECT_EQ(top(Text), Text.str());
    EXPECT_EQ(findings(), "");
    EXPECT_EQ(sub(Child), Child.str());
  }
}

} // namespace
} // namespace hipshift

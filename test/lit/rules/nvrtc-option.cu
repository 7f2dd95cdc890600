// RUN: %check_port

//--- options.cpp
#include <nvrtc.h>
const char *options[] = {"--gpu-architecture=compute_80", // EXPECT: warning nvrtc-option: --offload-arch
                         "-DN=4", "--std=c++17"};
// CHECK: #include <hip/hiprtc.h>

//--- other_program.cpp
const char *flag = "-arch=x86";

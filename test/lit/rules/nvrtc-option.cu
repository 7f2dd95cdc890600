// RUN: %check_port

//--- options.cpp
#include <nvrtc.h>
const char *options[] = {"--gpu-architecture=compute_80", "-DN=4", "--std=c++17", "-rdc=false",
                         "--device-c"}; // EXPECT: warning nvrtc-option: hiprtcGetBitcode
void build(nvrtcProgram program) { nvrtcCompileProgram(program, 5, options); }
// CHECK: #include <hip/hiprtc.h>
// CHECK: void build(hiprtcProgram program) { hipshift::rtcCompileProgram(program, 5, options); }

//--- options.c
#include <nvrtc.h>
void build(nvrtcProgram program) { nvrtcCompileProgram(program, 0, 0); }
// CHECK: void build(hiprtcProgram program) { hipshift_rtcCompileProgram(program, 0, 0); }

//--- other_program.cpp
const char *flag = "-dc";

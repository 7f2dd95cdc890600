// RUN: %check_port

//--- named.cpp
#include <cuda.h>
void load(CUmodule *m) { cuModuleLoad(m, "kernel.ptx"); } // EXPECT: warning loaded-code: 'kernel.ptx' is for NVIDIA's
// CHECK: void load(hipModule_t *m) { hipModuleLoad(m, "kernel.ptx"); }

//--- unnamed.cpp
#include <cuda.h>
void load(CUmodule *m, void *image) { cuModuleLoadData(m, image); } // EXPECT: warning loaded-code: neither PTX nor cubins
// CHECK: void load(hipModule_t *m, void *image) { hipModuleLoadData(m, image); }

//--- compiled.cpp
#include <nvrtc.h>
void build(nvrtcProgram *p, const char *text, char *code) {
  nvrtcCreateProgram(p, text, "k.cu", 0, 0, 0); // EXPECT: warning loaded-code: can be followed
  nvrtcGetCUBIN(*p, code);
}
// CHECK: hiprtcGetCode(*p, code);

//--- images.h
static const char *const per_face_textures = ".ptx";

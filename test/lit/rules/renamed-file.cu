// RUN: %check_port --extension hip --exclude vendor

//--- main.cu
#include "kernels.cu"
#include "vendor/theirs.cu"
#include "kernels.cuh"
const char *source = "kernels.cu"; // EXPECT: warning renamed-file: now ends in '.hip'
// CHECK: #include "kernels.hip"
// CHECK-NEXT: #include "vendor/theirs.cu"
// CHECK-NEXT: #include "kernels.cuh"
// CHECK-NEXT: const char *source = "kernels.cu";
//--- kernels.cu
__global__ void k() {}
// CHECK: #include <hip/hip_runtime.h>
// NO-COMPILE: main.cu includes it
//--- kernels.cuh
//--- vendor/theirs.cu
// NO-COMPILE: main.cu includes it
//--- Makefile
SOURCES = main.cu $(wildcard more/*.cu) vendor/theirs.cu kernels.cuh # not notes.cu
OBJECTS = $(SOURCES:.cu=.o)
%.o: %.cu
// CHECK: SOURCES = main.hip $(wildcard more/*.hip) vendor/theirs.cu kernels.cuh # not notes.cu
// CHECK-NEXT: OBJECTS = $(SOURCES:.hip=.o)
// CHECK-NEXT: %.o: %.hip

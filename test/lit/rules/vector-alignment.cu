// RUN: %check_port

//--- member.h
struct Body { double2 speed; double4 place; }; // EXPECT: warning vector-alignment: layout

//--- cast.cu
__device__ double4 at(double *x) { return *(double4 *)x; } // EXPECT: warning vector-alignment: multiple of 32
// CHECK: #include <hip/hip_runtime.h>

//--- plain.cuh
__device__ double4 first(double4 *x) { return x[sizeof(double4 *)]; }

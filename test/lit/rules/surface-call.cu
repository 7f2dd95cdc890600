// RUN: %check_port

//--- fits.cu
__global__ void k(cudaSurfaceObject_t s) {
  float v = surf2Dread<float>(s, 0, 0, cudaBoundaryModeZero);
  surf2Dwrite(v, s, 4, 0, cudaBoundaryModeTrap);
}
// CHECK: float v = hipshift::surf2Dread_value<float>(s, 0, 0);
// CHECK-NEXT: surf2Dwrite(v, s, 4, 0);

//--- clamps.cu
__global__ void k(cudaSurfaceObject_t s) {
  surf1Dwrite(1, s, 4, cudaBoundaryModeClamp); // EXPECT: error surface-call: cannot clamp
  surfCubemapLayeredwrite(1, s, 4, 0, 7); // EXPECT: error surface-call: the face and the layer
  surf1DLayeredwrite(1, s, 4, 2); // EXPECT: warning surface-call: mipmap level
}
// CHECK: #include <hip/hip_runtime.h>

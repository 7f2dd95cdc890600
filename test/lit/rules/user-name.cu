// RUN: %check_port

//--- .hipshift.yaml
mappings: own.yaml

//--- own.yaml
version: 1
names:
  cudaTimer: hipTimer
  cudaMallocHost: pinnedMalloc
headers:
  timer_cuda.h: timer_hip.h
unsupported:
  vendorBlur: call blur() instead
disable: [cudaFree]

//--- main.cpp
#include <timer_cuda.h>
void run(cudaTimer *timer, void *p) {
  cudaMallocHost(&p, 8);
  cudaFree(p);
  vendorBlur(p); // EXPECT: error user-name: call blur() instead
}
// CHECK: #include <timer_hip.h>
// CHECK: void run(hipTimer *timer, void *p) {
// CHECK-NEXT: pinnedMalloc(&p, 8);
// CHECK-NEXT: cudaFree(p);

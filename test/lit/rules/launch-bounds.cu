// RUN: %check_port

template <int A, int B> struct Size { static const int value = A * B; };
__global__ void __launch_bounds__(256, 4) two() {}
__global__ void __launch_bounds__(256, 4, 2) three() {}
__global__ void __launch_bounds__(Size<8, 8>::value) commas() {}
__global__ void __maxnreg__(32) few() {}
// CHECK: __global__ void __launch_bounds__(256) two() {}
// CHECK-NEXT: __global__ void __launch_bounds__(256) three() {}
// CHECK-NEXT: __global__ void __launch_bounds__((Size<8, 8>::value)) commas() {}
// CHECK-NEXT: __global__ void few() {}

// RUN: %check_port

//--- zero.cu
void f(int n) {
  const int fixed = 4;
  float sums[n] = {0};
  float ones[fixed] = {1};
}
// CHECK: float sums[n]; __builtin_memset(sums, 0, sizeof sums);
// CHECK-NEXT: float ones[fixed] = {1};

//--- values.cu
void f(int n) { int first[n] = {1, 2}; } // EXPECT: error variable-array
// CHECK: #include <hip/hip_runtime.h>

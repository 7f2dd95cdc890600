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

//--- meaning.cu
#include <algorithm>
constexpr int n = 4;
int count();
int next(int limit) {
  for (int n = 0; n < 2; ++n) {}
  static int counts[n] = {0};
  const auto late = count();
  const auto early = std::max(n, 2);
  int fixed[early] = {0};
  int grown[2][late] = {0};
  int *rows[limit] = {0};
  return ++counts[0];
}
// CHECK: static int counts[n] = {0};
// CHECK: int fixed[early] = {0};
// CHECK-NEXT: int grown[2][late]; __builtin_memset(grown, 0, sizeof grown);
// CHECK-NEXT: int *rows[limit]; __builtin_memset(rows, 0, sizeof rows);

//--- unknown.cu
#include "elsewhere.h"
void f() {
  const int n = Other::size;
  int first[n] = {1, 2}, second[OTHER] = {0};
}
// CHECK: int first[n] = {1, 2}, second[OTHER] = {0};
// NO-COMPILE: a type comes from a header that is not there

//--- elements.cu
#include <string>
struct Preset { int x = 5; };
void texts(int n) { std::string all[n] = {}; } // EXPECT: error variable-array
void presets(int n) { Preset all[n] = {}; } // EXPECT: error variable-array
void padded(int n) { int all[n + FROM_A_MISSING_HEADER] = {0}; }
// CHECK: void presets(int n) { Preset all[n] = {}; }
// CHECK-NEXT: {{.*}} int all[n + FROM_A_MISSING_HEADER]; __builtin_memset(all, 0, sizeof all); }

// RUN: %check_port

//--- casts.cu
void f(int n, double x) {
  dim3 grid{n, 2};
  float parts[] = {x, 0.5, 1};
  long wide[] = {n};
}
// CHECK: dim3 grid{static_cast<unsigned int>(n), 2};
// CHECK-NEXT: float parts[] = {static_cast<float>(x), 0.5, 1};
// CHECK-NEXT: long wide[] = {n};

//--- template.cu
template <class T> T first(int n) { T all[] = {n}; return all[0]; }
char one = first<char>(1);
// CHECK: #pragma clang diagnostic ignored "-Wc++11-narrowing"

//--- meaning.cu
#include "elsewhere.h"
void f(int n, Other other) {
  auto deduced = n * 0.5;
  { unsigned n = 1; dim3 hidden{n}; }
  float known[] = {deduced};
  Other unknown = {n};
}
// CHECK: { unsigned n = 1; dim3 hidden{n}; }
// CHECK: float known[] = {static_cast<float>(deduced)};
// CHECK-NEXT: Other unknown = {n};
// NO-COMPILE: a type comes from a header that is not there

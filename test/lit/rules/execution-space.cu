// RUN: %check_port

//--- plain.cu
struct Grid {
  __host__ __device__ Grid();
  __device__ float at(int i) const;
  int size() const;
};
Grid::Grid() {}
float Grid::at(int i) const { return i; }
int Grid::size() const { return 1; }
template <class T> __host__ __device__ T zero();
template <> __device__ int zero<int>() { return 0; }
// CHECK: __host__ __device__ Grid::Grid() {}
// CHECK-NEXT: __device__ float Grid::at(int i) const { return i; }
// CHECK-NEXT: int Grid::size() const { return 1; }
// CHECK: template <> __host__ __device__ int zero<int>() { return 0; }

//--- meaning.cu
#include "elsewhere.h"
struct Grid {
  __device__ float at(int i) const;
  float at(const char *name) const;
  __device__ auto size() const -> int;
  __device__ void fill(Other other);
};
namespace host { struct Grid { float at(int i) const; }; }
float Grid::at(int i) const { return i; }
float Grid::at(const char *name) const { return 0; }
float host::Grid::at(int i) const { return i; }
auto Grid::size() const -> int { return 1; }
void Grid::fill(Other other) {}
// CHECK: __device__ float Grid::at(int i) const { return i; }
// CHECK-NEXT: float Grid::at(const char *name) const { return 0; }
// CHECK-NEXT: float host::Grid::at(int i) const { return i; }
// CHECK-NEXT: __device__ auto Grid::size() const -> int { return 1; }
// CHECK-NEXT: __device__ void Grid::fill(Other other) {}
// NO-COMPILE: a type comes from a header that is not there

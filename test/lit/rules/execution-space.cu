// RUN: %check_port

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

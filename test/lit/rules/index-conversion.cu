// RUN: %check_port

//--- plain.cu
__global__ void k() {}
void run(uint3 grid, uint3 block, dim3 size) {
  k<<<grid, block>>>();
  k<<<dim3(1, 2), block, 0>>>();
  k<<<size, size>>>();
  uint3 same = grid, other = size;
  size = grid;
  size = make_uint3(1, 2, 3);
}
// CHECK: k<<<dim3(grid.x, grid.y, grid.z), dim3(block.x, block.y, block.z)>>>();
// CHECK-NEXT: k<<<dim3(1, 2), dim3(block.x, block.y, block.z), 0>>>();
// CHECK-NEXT: k<<<size, size>>>();
// CHECK-NEXT: uint3 same = grid, other = make_uint3(size.x, size.y, size.z);
// CHECK-NEXT: size = dim3(grid.x, grid.y, grid.z);
// CHECK-NEXT: size = dim3(1, 2, 3);

//--- meaning.cu
__global__ void k() {}
int blocks = 4;
unsigned area(uint3 blocks) { return blocks.x * blocks.y; }
struct Shape { uint3 grid; };
void take(dim3 size);
void run(Shape shape, Shape *shapes) {
  auto deduced = shape.grid;
  k<<<blocks, deduced>>>();
  take(shapes[1].grid);
}
// CHECK: k<<<blocks, dim3(deduced.x, deduced.y, deduced.z)>>>();
// CHECK-NEXT: take(dim3(shapes[1].grid.x, shapes[1].grid.y, shapes[1].grid.z));

//--- reported.cu
#include "elsewhere.h"
__global__ void k() {}
uint3 next();
void run(Other grid) {
  k<<<grid, 1>>>();
  k<<<next(), 1>>>(); // EXPECT: error index-conversion: pass its x, y and z to 'dim3'
}
template <class Size> void start(Size size) { k<<<size, 1>>>(); } // EXPECT: error index-conversion
void both(uint3 grid) { start(grid); start(1); }
// CHECK: k<<<grid, 1>>>();

//--- past-unknown-names.cu
#include <map>
__global__ void k(uint3 size) {}
void each(std::map<int, int> sizes, uint3 grid, dim3 block, Elsewhere other) {
  for (auto &size : sizes)
    k<<<grid, FROM_A_MISSING_HEADER, 0, other.stream()>>>(block);
}
// CHECK: k<<<dim3(grid.x, grid.y, grid.z), FROM_A_MISSING_HEADER, 0, other.stream()>>>(make_uint3(block.x, block.y, block.z));
// NO-COMPILE: a header is missing

//--- either-type.cu
#ifdef ONE_DIMENSION
typedef int Grid;
#else
typedef uint3 Grid;
#endif
__global__ void k() {}
void run(Grid grid) { k<<<grid, 1>>>(); } // EXPECT: error index-conversion
void use(uint3 *);
#define RUN(grid) k<<<grid, 1>>>(), use(&grid)
void twice(uint3 size) { RUN(size); } // EXPECT: error index-conversion
// CHECK: void twice(uint3 size) { RUN(size); }

//--- unknown-template.cu
template <int N> void run(uint3 grid, Elsewhere<N && N> const &other) { dim3 size = grid; }
// CHECK: {{.*}} dim3 size = dim3(grid.x, grid.y, grid.z); }
// NO-COMPILE: a header is missing

// RUN: %check_port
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

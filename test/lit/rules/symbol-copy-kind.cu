// RUN: %check_port

//--- table.cu
__constant__ int table[4];
void exchange(int *values, cudaStream_t stream) {
  cudaMemcpyToSymbol(table, values, 16, 0, cudaMemcpyDefault);
// CHECK: hipMemcpyToSymbol(table, values, 16, 0, hipMemcpyHostToDevice);
  cudaMemcpyFromSymbolAsync(values, table, 16, 0, cudaMemcpyDefault, stream);
// CHECK-NEXT: hipMemcpyFromSymbolAsync(values, table, 16, 0, hipMemcpyDeviceToHost, stream);
  cudaMemcpy(values, values + 4, 16, cudaMemcpyDefault);
// CHECK-NEXT: hipMemcpy(values, values + 4, 16, hipMemcpyDefault);
}
void given(int *values, cudaMemcpyKind kind) {
  cudaMemcpyFromSymbol(values, table, 16, 0, kind);
// CHECK: hipMemcpyFromSymbol(values, table, 16, 0, hipshift_kindFromSymbol(kind));
  cudaMemcpyToSymbol(table, values, 16, 0, cudaMemcpyDeviceToDevice);
// CHECK-NEXT: hipMemcpyToSymbol(table, values, 16, 0, hipMemcpyDeviceToDevice);
}

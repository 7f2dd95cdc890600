__device__ unsigned first(unsigned a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ unsigned next(unsigned a, unsigned b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

// CHECK-COUNT-7: v_addc_co_u32
// CHECK: .amdhsa_group_segment_fixed_size 0
__global__ void sum(unsigned *all) {
  unsigned *words = all + 16 * threadIdx.x;
  for (int i = 0; i < 8; ++i)
    words[i] = i ? next(words[i], words[8 + i]) : first(words[i], words[8 + i]);
}

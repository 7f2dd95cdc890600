// RUN: %check_port
__device__ void f(unsigned x) {
  asm volatile("mov.u32 %0, %%smid;" : "=r"(x)); // EXPECT: error ptx-unsupported: 'mov.u32'
  asm("{\n\t.reg .pred p;\n\t" // EXPECT: error ptx-unsupported: 'setp.ne.b32'
      "setp.ne.b32 p, %0, 0;\n}" ::"r"(x));
  asm volatile("" ::: "memory");
}
void on_host() { __asm__("pause"); }
// CHECK: asm volatile("mov.u32 %0, %%smid;" : "=r"(x));

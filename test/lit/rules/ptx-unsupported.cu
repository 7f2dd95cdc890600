// RUN: %check_port
#define LOAD(space) "ld." space ".u32"
__device__ void f(unsigned x, unsigned *p) {
  asm volatile("mov.u32 %0, %%smid;" : "=r"(x)); // EXPECT: error ptx-unsupported: 'mov.u32'
// CHECK: asm volatile("mov.u32 %0, %%smid;" : "=r"(x));
  asm("{\n\t.reg .pred p;\n\t" // EXPECT: error ptx-unsupported: 'bra'
      "setp.ne.b32 p, %0, 0;\n @p bra done; trap; done:\n}" ::"r"(x));
  asm("cp.async.wait_all;"); // EXPECT: error ptx-unsupported: 'cp.async.wait_all' does not compile for AMD GPUs; copy with
  asm("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(x) : "l"(p)); // EXPECT: error ptx-unsupported: rocWMMA
  asm("bar.sync 1, 64;"); // EXPECT: error ptx-unsupported: 'bar.sync'
  asm(LOAD("global") " %0, [%1];" : "=r"(x) : "l"(p)); // EXPECT: error ptx-unsupported
  asm volatile("" ::: "memory");
}

// A carry does not pass from one function to another.
__device__ void low(unsigned &a) { asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(a)); }
__device__ void high(unsigned &a) {
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(a)); // EXPECT: error ptx-unsupported: its carry comes from
}

__host__ __device__ void opaque(int &x) {
  asm volatile("" : "+r"(x)); // EXPECT: error ptx-unsupported: must be "v"
}
void on_host() { __asm__("pause"); }

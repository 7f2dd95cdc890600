// RUN: %check_port

//--- Makefile
NVCC = nvcc
FLAGS = -O2 -maxrregcount=64 // EXPECT: warning build-flag: __launch_bounds__
FLAGS += --fmad=$(FUSE) // EXPECT: error build-flag: -ffp-contract=off
// CHECK: FLAGS = -O2
// CHECK-NEXT: FLAGS += --fmad=$(FUSE)

// RUN: %check_port

//--- Makefile
NVCC = nvcc
FLAGS = -O2 -maxrregcount=64 // EXPECT: warning build-flag: __launch_bounds__
FLAGS += --fmad=$(FUSE)
FLAGS += --options-file more.txt // EXPECT: error build-flag
HOST = -Xcompiler -fsingle-precision-constant,-Werror // EXPECT: warning build-flag: depend on it. Also, '-Werror' is dropped
// CHECK: FLAGS = -O2
// CHECK-NEXT: FLAGS += $(if $(filter true,$(FUSE)),,-ffp-contract=off)
// CHECK-NEXT: FLAGS += --options-file more.txt

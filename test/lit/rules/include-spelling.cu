// RUN: %check_port -I include

//--- main.cu
#include <CUDA_Runtime.h>
#include <cusolverdn.h>
#include <thrust\pair.h>
#include <sys\stat.h>
#include "Util\Timer.H"
#include ".\\util\\timer.h"
#include <Lib\API.h>
#include "math.h"
#include <zconf.h>
int f() { return cudaDeviceReset() + cudaFree(1, 2); }
// CHECK: #include <hip/hip_runtime.h>
// CHECK-NEXT: #include <hipsolver/hipsolver.h>
// CHECK-NEXT: #include <thrust/pair.h>
// CHECK-NEXT: #include <sys/stat.h>
// CHECK-NEXT: #include "util/timer.h"
// CHECK-NEXT: #include "./util/timer.h"
// CHECK-NEXT: #include <lib/api.h>
// CHECK-NEXT: #include "math.h"
// CHECK-NEXT: #include <zconf.h>
// CHECK-NEXT: int f() { return hipDeviceReset() + cudaFree(1, 2); }
// COMPILE: -Iinclude -fsyntax-only --cuda-host-only
//--- util/timer.h
#pragma once
int cudaFree(int, int);
//--- include/lib/api.h
//--- Math.h
//--- include/Zconf.h

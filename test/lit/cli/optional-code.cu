// RUN: %check_port
// An error is a warning in a branch that ROCm's headers, or the project's default build, rule out.

//--- probe.h
#if __has_include(<cupti.h>)
#define USE_MONITOR 1
#include <cupti.h> // EXPECT: warning unsupported-library
#else
#define USE_MONITOR 0
#endif
#if defined(__has_include) && __has_include(<nccl_device.h>)
#include <nccl_device.h> // EXPECT: warning unsupported-header
#endif
#if __has_include(<stdio.h>)
#include <nvjpeg.h> // EXPECT: error unsupported-library
#endif
//--- monitor.h
#include "probe.h"
#if USE_MONITOR
inline void start() { cuptiFinalize(); } // EXPECT: warning unsupported-library
#endif

//--- versions.h
#define TOOLKIT (CUDART_VERSION / 1000)
#define AT_LEAST(major, minor) (NCCL_VERSION_CODE >= NCCL_VERSION(major, minor, 0))
#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 28, 0)
#include <nccl_device.h> // EXPECT: warning unsupported-header
#elif AT_LEAST(2, 19)
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#if AT_LEAST(2, 29) || NCCL_MAJOR > 2 || TOOLKIT >= 13 || THRUST_VERSION >= 300000
#include <nccl_device.h> // EXPECT: warning unsupported-header
#endif
// CHECK: #define TOOLKIT (HIPSHIFT_CUDA_VERSION / 1000)

//--- macros.cu
#define USE_ASM 0
#define SLEEP() asm("wgmma.fence.sync.aligned;") // EXPECT: warning ptx-unsupported
#define PAUSE() SLEEP()
#define WAKE() asm("wgmma.commit_group.sync.aligned;") // EXPECT: error ptx-unsupported
__global__ void k() {
#if USE_ASM
  PAUSE();
#else
  WAKE();
#endif
}
// CHECK: #include <hip/hip_runtime.h>

//--- options.h
#ifndef PROFILE
#define PROFILE 0
#endif
#if defined(MAKE_OFF) || defined(MAKE_ELSE) || MAKE_PROBED || defined(USE_NOWHERE) || PROFILE
#include <nccl_device.h> // EXPECT: warning unsupported-header: the default build leaves this code out
#endif
#if defined(CMAKE_OFF) || defined(CMAKE_PROBED) || defined(TEMPLATE_OFF) || defined(_WIN32)
#include <nccl_device.h> // EXPECT: warning unsupported-header
#endif
#ifdef MAKE_ON
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef MAKE_UNKNOWN
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef BACKEND_FAST
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef CMAKE_ON
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef TEMPLATE_ON
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef SCRIPT_ON
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef INCLUDER_ON
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef USE_CUDA
#include <nccl_device.h> // EXPECT: error unsupported-header
#endif
#ifdef MULTINODE
#include <cupti.h> // EXPECT: warning unsupported-library
#endif
#ifdef UNIX
#include <nvjpeg.h> // EXPECT: error unsupported-library
#endif
#ifdef MAKE_OFF
#include <cupti.h> // EXPECT: warning unsupported-library
#endif
#ifdef MAKE_ON
#include <cupti.h> // EXPECT: error unsupported-library
#endif
//--- includer.h
#define INCLUDER_ON
#include "options.h"

//--- options.mk
MAKE_OFF ?= 0
FAST ?= 1
ifeq ($(MAKE_OFF), 1)
FLAGS += -DMAKE_OFF
else
$(info run with MAKE_OFF=1 for more)
endif
ifneq ($(FAST),0)
FLAGS += -DMAKE_ON -DBACKEND_$(KIND)
else
FLAGS += -DMAKE_ELSE
endif
ifdef SKIP
else ifeq ($(shell ls /usr/include | grep -q nvml && echo yes), yes)
FLAGS += -DMAKE_PROBED
else ifeq ($(shell uname), Linux)
FLAGS += -DMAKE_UNKNOWN
endif
//--- options.cmake
option(CMAKE_OFF "" OFF)
option(WANTED "" ON)
option(TEMPLATE_OFF "")
set(TEMPLATE_ON ON)
if(CMAKE_OFF AND UNIX)
  add_definitions(-DCMAKE_OFF)
elseif(WANTED)
  add_compile_definitions(CMAKE_ON $<$<BOOL:${CMAKE_OFF}>:CMAKE_OFF>)
endif()
if(TensorRT_FOUND OR NOT WANTED)
  add_definitions(-DCMAKE_PROBED)
endif()
if(MULTINODE)
  set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -DMULTINODE")
elseif(UNIX)
  add_definitions(-DUNIX)
endif()
//--- config.h.in
#cmakedefine TEMPLATE_OFF
#cmakedefine TEMPLATE_ON
//--- setup.py
macros = [("SCRIPT_ON", None)]
//--- includer.cpp
#ifdef MAKE_OFF
#include "only_optional.h"
#include "also_needed.h"
#endif
//--- needs.h
#include "also_needed.h"
//--- only_optional.h
#include <npp.h> // EXPECT: warning unsupported-library: the default build leaves this code out
//--- also_needed.h
#include <npp.h> // EXPECT: error unsupported-library

/* The kind of a copy to or from a symbol. ROCm refuses the default kind there, and finds the real
 * direction from the pointers whatever the kind. */
#ifndef HIPSHIFT_SYMBOL_KIND_H
#define HIPSHIFT_SYMBOL_KIND_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define hipshift_kindToSymbol(kind) (kind)
#define hipshift_kindFromSymbol(kind) (kind)
#else
#include <hip/hip_runtime_api.h>

static inline hipMemcpyKind hipshift_kindToSymbol(hipMemcpyKind kind) {
  return kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind;
}

static inline hipMemcpyKind hipshift_kindFromSymbol(hipMemcpyKind kind) {
  return kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind;
}
#endif

#endif

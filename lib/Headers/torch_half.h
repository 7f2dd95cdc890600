/* What PyTorch defines for at::Half only in its build for CUDA. */
#ifndef HIPSHIFT_TORCH_HALF_H
#define HIPSHIFT_TORCH_HALF_H

#if defined(__HIPCC__) && !defined(__NVCC__)
/* A call finds this by its argument's namespace. As a template, it gives way to any overload that
 * PyTorch or the project has itself. */
namespace c10 {
template <class T> __attribute__((device)) inline T __ldg(const T *address) { return *address; }
} // namespace c10
#endif

#endif

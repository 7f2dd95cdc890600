// A stand-in for PyTorch's headers as its build for ROCm has them. With -DOLD_HIPIFY they have the
// names that version 1 of its hipify gives. Tensors have one dimension, and are in managed memory.
#pragma once
#if __cplusplus < 201703L
#error PyTorch needs a newer standard
#endif
#include <hip/hip_runtime_api.h>
#include <stdexcept>

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#define C10_HOST_DEVICE __host__ __device__
#else
#define C10_HOST_DEVICE
#endif
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX9__)
#define C10_WARP_SIZE 32
#else
#define C10_WARP_SIZE 64
#endif

namespace c10 {
struct Half {
  Half() = default;
  C10_HOST_DEVICE Half(float value) : x(value) {}
  C10_HOST_DEVICE operator float() const { return x; }
  C10_HOST_DEVICE Half &operator+=(Half other) { return *this = *this + other; }
  _Float16 x;
};
struct BFloat16 {
  BFloat16() = default;
  C10_HOST_DEVICE BFloat16(float value) : x(__builtin_bit_cast(unsigned, value) >> 16) {}
  C10_HOST_DEVICE operator float() const { return __builtin_bit_cast(float, unsigned(x) << 16); }
  C10_HOST_DEVICE BFloat16 &operator+=(BFloat16 other) { return *this = *this + other; }
  unsigned short x;
};
enum class ScalarType { Float, Half, BFloat16 };
namespace cuda {}
namespace hip {}
} // namespace c10

namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
using namespace c10::hip;
} // namespace cuda

struct Tensor {
  Tensor(long count, ScalarType type) : count(count), type(type) {
    if (hipMallocManaged(&data, 4 * count) || hipMemset(data, 0, 4 * count) || hipDeviceSynchronize())
      throw std::bad_alloc();
  }
  template <class T> T *data_ptr() const { return static_cast<T *>(data); }
  long numel() const { return count; }
  ScalarType scalar_type() const { return type; }
  int device() const { return 0; }

  void *data = nullptr;
  long count;
  ScalarType type;
};
} // namespace at

namespace torch {
using namespace at;
}

#define STAND_IN_CASE(type, Name, T, ...)                                                          \
  if (type == at::ScalarType::Name) {                                                              \
    using scalar_t = T;                                                                            \
    (__VA_ARGS__)();                                                                               \
  }
#define AT_DISPATCH_FLOATING_TYPES_AND2(A, B, type, name, ...)                                     \
  STAND_IN_CASE(type, Float, float, __VA_ARGS__)                                                   \
  STAND_IN_CASE(type, Half, at::Half, __VA_ARGS__)                                                 \
  STAND_IN_CASE(type, BFloat16, at::BFloat16, __VA_ARGS__)

/* For what nvcc accepts and Clang does not. */
#ifndef HIPSHIFT_LANGUAGE_H
#define HIPSHIFT_LANGUAGE_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

/* threadIdx or one of its kin, as a value that is both a uint3 and a dim3. */
struct Index : uint3 {
  template <class Builtin>
  __device__ Index(const Builtin &given) : uint3(make_uint3(given.x, given.y, given.z)) {}
#ifndef __NVCC__
  __device__ operator dim3() const { return dim3(x, y, z); }
#endif
};

/* Room for a __shared__ object. As with nvcc, its constructor does not run. */
template <class T> struct Storage {
  __device__ T &get() { return *(T *)bytes; }
  alignas(T) unsigned char bytes[sizeof(T)];
};

HIPSHIFT_END
#endif
#endif

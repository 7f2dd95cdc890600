/* The surface reads that return their value. */
#ifndef HIPSHIFT_SURFACE_H
#define HIPSHIFT_SURFACE_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

#define HIPSHIFT_READ(name)                                                                        \
  template <class T, class... Args> __device__ inline T name##_value(Args... args) {               \
    T value;                                                                                       \
    name(&value, args...);                                                                         \
    return value;                                                                                  \
  }
HIPSHIFT_READ(surf1Dread)
HIPSHIFT_READ(surf2Dread)
HIPSHIFT_READ(surf3Dread)
HIPSHIFT_READ(surf1DLayeredread)
HIPSHIFT_READ(surf2DLayeredread)
HIPSHIFT_READ(surfCubemapread)
#undef HIPSHIFT_READ

HIPSHIFT_END
#endif
#endif

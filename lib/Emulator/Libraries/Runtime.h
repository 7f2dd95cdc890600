// The functions of HIP that the libraries call. They reach the emulator's runtime as a program
// does.

#ifndef HIPSHIFT_EMULATOR_LIBRARIES_RUNTIME_H
#define HIPSHIFT_EMULATOR_LIBRARIES_RUNTIME_H

#include "Machine/Failure.h"

#include <cstddef>

namespace hipshift::emulator {

struct PointerAttributes {
  int Type; ///< 0 for memory that HIP does not know
  int Device;
  void *OnDevice, *OnHost;
  int IsManaged;
  unsigned Flags;
};

extern "C" {
int hipLaunchHostFunc(void *Stream, void (*Function)(void *), void *Argument);
int hipStreamIsCapturing(void *Stream, int *Status);
int hipStreamSynchronize(void *Stream);
int hipMemcpy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch, size_t Width,
                size_t Height, int Kind);
int hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From, size_t FromPitch, size_t Width,
                     size_t Height, int Kind, void *Stream);
int hipPointerGetAttributes(PointerAttributes *Attributes, const void *Address);
int hipMemGetAddressRange(const std::byte **Start, size_t *Size, const void *Address);
}

} // namespace hipshift::emulator

#endif

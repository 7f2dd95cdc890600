// A weak definition of every exported function, which ends the run with the function's name.
// Defining the function anywhere else in the runtime replaces it.

#include "Machine/Failure.h"
#include "Runtime/Api.h"

#define EXPORT(Name)                                                                               \
  HIP_EXPORT [[gnu::weak]] void Name() { hipshift::emulator::unimplemented(#Name); }
#include "Exports.inc"

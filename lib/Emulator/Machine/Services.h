// The functions that compiled kernels call. They act on the block that the thread is running.

#ifndef HIPSHIFT_EMULATOR_MACHINE_SERVICES_H
#define HIPSHIFT_EMULATOR_MACHINE_SERVICES_H

#include "Machine/Kernel.h"

#include <string_view>

namespace hipshift::emulator {

BlockRegisters *runningBlock();

/// These end the launch with a fault of the running lane.
[[noreturn]] void failKernel(Fault::Kind What, const char *Cause, const char *Source);
[[noreturn]] void failAccess(const Access *What, uintptr_t Address, uint64_t Size);
/// Checks an access of any size, to any kind of memory.
void checkAccess(const Access *What, uintptr_t Address, uint64_t Size);

/// For kernels that run on fibres.
void meetOnFibre(const Site *At);
void enterCall(const Site *At);
void leaveCall();

MatrixRegisters *matrixRegistersOf(const Lane *Who);

void *deviceMalloc(uint64_t Size);
void deviceFree(void *Start);
uint64_t readClock();
uint64_t readWallClock();

/// The buffer through which the device library calls the host, as printf does.
void *hostCallBuffer();
/// Answers the calls that wait in it.
void serveHostCalls();

/// An instruction that works on one lane's values. They come and go as their bits, zero-extended.
using LaneInstruction = uint64_t (*)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
/// By its intrinsic's name after "llvm.amdgcn.". Null if it is not implemented.
LaneInstruction findLaneInstruction(std::string_view Name, std::string_view Target);

} // namespace hipshift::emulator

#endif

#include "Machine/Services.h"
#include "Machine/Block.h"
#include "Machine/Shadow.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>

namespace hipshift::emulator {
namespace {

uint64_t offsetInWindow(uintptr_t Address) {
  return Address - reinterpret_cast<uintptr_t>(runningBlock()->Window);
}

std::string describe(const Access &What, uintptr_t Address, uint64_t Size) {
  const std::string Start =
      fmt::format("a kernel {} {} byte{}", What.Verb, Size, Size == 1 ? "" : "s");
  const uint64_t Offset = offsetInWindow(Address);
  if (Offset > UINT32_MAX)
    return fmt::format("{} at {:#x}, {}", Start, Address, describeUnmapped(Address));
  if (What.Variable)
    return fmt::format("{} at offset {} of the shared variable {}, which has {} bytes", Start,
                       static_cast<int32_t>(Offset - What.VariableStart), What.Variable,
                       What.VariableSize);
  const BlockRegisters &Block = *runningBlock();
  return fmt::format("{} at offset {} of shared memory, which has {} bytes, {} of them dynamic",
                     Start, static_cast<int32_t>(Offset), Block.SharedSize,
                     Block.SharedSize - Block.DynamicSharedStart);
}

uint64_t nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

BlockRegisters *runningBlock() { return &Block::running().registers(); }

void failKernel(Fault::Kind What, const char *Cause, const char *Source) {
  Block::running().recordFault(What, Cause, Source);
  Block::running().fail();
}

void failAccess(const Access *What, uintptr_t Address, uint64_t Size) {
  Block::running().recordFault(Fault::Kind::BadAccess, describe(*What, Address, Size),
                               What->Source);
  Block::running().fail();
}

void checkAccess(const Access *What, uintptr_t Address, uint64_t Size) {
  if (!Size)
    return;
  const uint64_t Offset = offsetInWindow(Address);
  const uint64_t End =
      Offset < PrivateStart ? runningBlock()->SharedSize : runningBlock()->Running->StackEnd;
  if (Offset > UINT32_MAX ? !isMappedForKernels(Address, Size) : Size > End || Offset > End - Size)
    failAccess(What, Address, Size);
}

void meetOnFibre(const Site *At) { Block::running().meetOnFibre(At); }
void enterCall(const Site *At) { Block::running().callsOfRunningLane().push_back(At); }
void leaveCall() { Block::running().callsOfRunningLane().pop_back(); }

MatrixRegisters *matrixRegistersOf(const Lane *Who) {
  return &Block::running().matrixRegistersOf(*Who);
}

void *deviceMalloc(uint64_t Size) {
  if (!Size || Size > ShadowSize)
    return nullptr;
  void *Start = std::aligned_alloc(GranuleSize, (Size / GranuleSize + 2) * GranuleSize);
  if (Start)
    mapForKernels(Start, Size, MemoryKind::Device, "the device's malloc");
  return Start;
}

void deviceFree(void *Start) {
  if (!Start)
    return;
  if (!isMappedForKernels(reinterpret_cast<uintptr_t>(Start), 1))
    failKernel(Fault::Kind::BadAccess, "a kernel frees memory that is not allocated", "");
  unmapForKernels(Start);
  std::free(Start);
}

uint64_t readClock() { return nanoseconds() / (1'000'000 / ClockKilohertz); }
uint64_t readWallClock() { return nanoseconds() / (1'000'000 / WallClockKilohertz); }

} // namespace hipshift::emulator

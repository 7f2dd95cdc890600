// What compiled kernels and the machine that runs them agree on.

#ifndef HIPSHIFT_EMULATOR_MACHINE_KERNEL_H
#define HIPSHIFT_EMULATOR_MACHINE_KERNEL_H

#include "Machine/Launch.h"

#include <vector>

namespace hipshift::emulator {

/// Shared and private pointers are 32-bit offsets into a window of 4 GiB that each block has.
/// Shared memory starts at offset 0, and the lanes' private memory at this one.
constexpr uint32_t PrivateStart = 1U << 20;

enum class SiteKind : uint8_t {
  /// The lanes only get back in step.
  Step,
  /// A read that may wait for another's write. Operand 0 is its address.
  Poll,
  /// A sleep, a fence or a reading of the clock in a loop, which may wait for anything.
  Pause,
  Barrier,
  /// Operand 0 is the number of other wavefronts to wait for.
  GridBarrier,
  /// A call of a function that has sites of its own. No lane waits here.
  Call,
  /// A matrix instruction, whose operands are in each lane's MatrixRegisters.
  Matrix,
  // The cross-lane instructions, whose operands are in the order of their intrinsic.
  Ballot,
  ReadLane,
  ReadFirstLane,
  BackwardPermute,
  ForwardPermute,
  Swizzle,
  Dpp,
  Dpp8,
  PermuteInRow,
  PermuteAcrossRows,
  SwapHalves,
};

/// Adds the product of a Size by Depth and a Depth by Size matrix to a square one, in each block.
struct MatrixInstruction {
  enum class Family : uint8_t { Cdna, Rdna3, Rdna4 };
  enum class Element : uint8_t { F16, BF16, F32, F64, I8, U8, I32 };

  Family Of{};
  Element A{}, B{}, Sum{};
  uint8_t Size = 0, Depth = 0, Blocks = 0, FactorsPerLane = 0;
  /// Whether subnormal 16-bit factors count as zero, and whether a sum of integers saturates.
  bool FlushesSubnormals = false, Saturates = false;
};

struct MatrixRegisters {
  std::array<std::byte, 32> A, B;
  std::array<std::byte, 128> Sums;
};

/// A place where the lanes of a wavefront meet. A function's sites lie in an array, in the order in
/// which a wavefront comes to them, so the lanes at the lowest address run first.
struct Site {
  SiteKind Kind = SiteKind::Step;
  MatrixInstruction Product{};
  /// The instruction's constant operands.
  std::array<uint32_t, 4> Controls{};
  /// Lines that give the place in the source. Empty without debug information.
  const char *Source = "";
};

/// Lane::At of a lane that has returned from the kernel.
constexpr uintptr_t LaneEnded = UINTPTR_MAX;

struct alignas(64) Lane {
  uintptr_t At; ///< the address of the Site where it waits, or 0 before it starts
  std::array<uint64_t, 4> Operands;
  uint64_t Result;      ///< of the cross-lane instruction, or the value that it last polled
  uint32_t Id;          ///< threadIdx, with ten bits for each dimension
  uint32_t ResumePoint; ///< in a resumable kernel
  uint32_t Stack, StackEnd;
};

struct BlockRegisters {
  Triple Id, Size;
  uint32_t DynamicSharedStart, SharedSize, SharedTableRow;
  const std::byte *Arguments, *HiddenArguments, *DispatchPacket;
  uint64_t DispatchId; ///< differs for each launch
  std::byte *Window;
  Lane *Running;
};

/// A memory access of the kernel, for the message when it is out of bounds.
struct Access {
  const char *Verb; ///< "reads", "writes" or "updates"
  const char *Source;
  /// The shared variable that it is meant for, if that is known.
  const char *Variable = nullptr;
  uint32_t VariableStart = 0, VariableSize = 0;
};

enum class Execution : uint8_t {
  /// The lanes never meet, and the entry runs the whole block.
  Loop,
  /// The entry runs the given lanes to their next site, and keeps their values in their frames.
  Resumable,
  /// Lanes meet inside calls that cannot be inlined, so each needs a stack.
  Fibres,
};

/// An argument that the runtime adds, by its name in the code object's metadata.
struct HiddenArgument {
  std::string Kind;
  uint32_t Offset, Size;
};

struct CompiledKernel {
  std::string Name; ///< demangled
  /// Returns Lane::At if it is now the same for all the lanes of the mask, and else 0.
  uintptr_t (*Entry)(BlockRegisters *Block, Lane *Lanes, uint64_t Mask,
                     std::byte *Frames) = nullptr;
  Execution How = Execution::Loop;
  uint32_t WavefrontSize = 0;
  uint32_t StaticSharedSize = 0;
  /// The kernel's row in the table where the functions that it calls look up shared variables.
  uint32_t SharedTableRow = 0;
  /// A lane's private memory: the kernel's own, and that with what it leaves for calls.
  uint32_t OwnPrivateSize = 0, PrivateSize = 0;
  /// For each lane. A wavefront's frames are interleaved, value by value.
  uint32_t FrameSize = 0;
  uint32_t HiddenArgumentsStart = 0;
  std::vector<HiddenArgument> HiddenArguments;
  bool FlushesDenormals = false;
};

} // namespace hipshift::emulator

#endif

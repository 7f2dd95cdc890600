#include "Machine/Arguments.h"
#include "Machine/Memory.h"
#include "Machine/Services.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>

namespace hipshift::emulator {
namespace {

/// The start of HSA's hsa_kernel_dispatch_packet_t.
struct DispatchPacket {
  uint16_t Header, Dimensions;
  std::array<uint16_t, 4> BlockSize;
  Triple Threads;
  uint32_t PrivateSize, SharedSize;
  uint64_t KernelObject;
  const void *Arguments;
};

/// The device library's mg_info, which holds the barrier of a cooperative launch.
struct GridSync {
  const void *MultiGridBarrier;
  uint32_t GridId, Grids;
  uint64_t ThreadsBefore, ThreadsInAll, Barrier;
  uint32_t Blocks;
};

struct Trailer {
  std::array<std::byte, 256> HiddenArguments;
  DispatchPacket Packet;
  GridSync Sync;
};

constexpr std::align_val_t Alignment{GranuleSize};

uint16_t dimensionsOf(const Launch &What) {
  uint16_t Count = 3;
  while (Count > 1 && What.Grid[Count - 1] == 1 && What.Block[Count - 1] == 1)
    --Count;
  return Count;
}

/// Those that are not named here are zero, as the remainders and offsets of a grid are.
uint64_t valueOf(std::string_view Kind, const Launch &What, const Trailer &After) {
  if (Kind.starts_with("hidden_block_count_"))
    return What.Grid[Kind.back() - 'x'];
  if (Kind.starts_with("hidden_group_size_"))
    return What.Block[Kind.back() - 'x'];
  if (Kind == "hidden_grid_dims")
    return dimensionsOf(What);
  if (Kind == "hidden_dynamic_lds_size")
    return What.DynamicSharedSize;
  if (Kind == "hidden_hostcall_buffer")
    return reinterpret_cast<uintptr_t>(hostCallBuffer());
  if (Kind == "hidden_multigrid_sync_arg" && What.IsCooperative)
    return reinterpret_cast<uintptr_t>(&After.Sync);
  return 0;
}

} // namespace

ArgumentBuffer::ArgumentBuffer(const Launch &What) {
  const CompiledKernel &Kernel = *What.Kernel;
  const size_t Size = Kernel.HiddenArgumentsStart + sizeof(Trailer);
  Bytes = static_cast<std::byte *>(operator new(Size + GranuleSize, Alignment));
  std::memset(Bytes, 0, Kernel.HiddenArgumentsStart);
  std::copy_n(What.Arguments.data(),
              std::min<size_t>(What.Arguments.size(), Kernel.HiddenArgumentsStart), Bytes);

  static std::atomic<uint64_t> Launches;
  Trailer &After = *new (Bytes + Kernel.HiddenArgumentsStart) Trailer{};
  Registers = {.Size = What.Block,
               .DynamicSharedStart = Kernel.StaticSharedSize,
               .SharedSize = Kernel.StaticSharedSize + What.DynamicSharedSize,
               .SharedTableRow = Kernel.SharedTableRow,
               .Arguments = Bytes,
               .HiddenArguments = After.HiddenArguments.data(),
               .DispatchPacket = reinterpret_cast<const std::byte *>(&After.Packet),
               .DispatchId = Launches++};
  After.Packet = {.Dimensions = dimensionsOf(What),
                  .PrivateSize = Kernel.OwnPrivateSize,
                  .SharedSize = Registers.SharedSize,
                  .Arguments = Bytes};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    After.Packet.BlockSize[Axis] = What.Block[Axis];
    After.Packet.Threads[Axis] = What.Grid[Axis] * What.Block[Axis];
  }
  After.Sync.Blocks = What.Grid[0] * What.Grid[1] * What.Grid[2];
  for (const HiddenArgument &Each : Kernel.HiddenArguments) {
    const uint64_t Value = valueOf(Each.Kind, What, After);
    if (Each.Size <= sizeof Value && size_t{Each.Offset} + Each.Size <= Size)
      std::memcpy(Bytes + Each.Offset, &Value, Each.Size);
  }
  mapForKernels(Bytes, Size, MemoryKind::Device, "a kernel's arguments");
}

ArgumentBuffer::~ArgumentBuffer() {
  unmapForKernels(Bytes);
  operator delete(Bytes, Alignment);
}

} // namespace hipshift::emulator

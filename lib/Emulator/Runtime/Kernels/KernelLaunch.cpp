#include "Runtime/Kernels/KernelLaunch.h"

#include "Machine/Failure.h"
#include "Runtime/Api.h"
#include "Runtime/Devices/Device.h"
#include "Runtime/Kernels/Module.h"
#include "Runtime/Kernels/Occupancy.h"
#include "Runtime/Streams/Event.h"

#include <atomic>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace hipshift::emulator::runtime {
namespace {

std::atomic<int64_t> KernelNanoseconds;

/// Lets kernels end, so that their faults are reported, and then writes the time that they took.
[[gnu::destructor]] void finishRun() {
  finishAllDevices();
  if (const char *Path = KernelNanoseconds ? std::getenv("HIPSHIFT_RUN_TIMES") : nullptr)
    if (std::FILE *File = std::fopen(Path, "a")) {
      std::fprintf(File, "%lld.%09lld\n", KernelNanoseconds / 1'000'000'000LL,
                   KernelNanoseconds % 1'000'000'000LL);
      std::fclose(File);
    }
}

Triple toTriple(Dim3 Size) { return {Size.X, Size.Y, Size.Z}; }
uint64_t product(Dim3 Size) { return uint64_t(Size.X) * Size.Y * Size.Z; }
bool isEmpty(Dim3 Size) { return !Size.X || !Size.Y || !Size.Z; }

Error checkShape(const KernelParameters &Wanted, const KernelInfo &Kernel, bool IsCooperative) {
  Triple Grid = toTriple(Wanted.Grid), Block = toTriple(Wanted.Block);
  for (size_t Axis = 0; Axis < Grid.size(); ++Axis) {
    uint64_t Threads = uint64_t(Grid[Axis]) * Block[Axis];
    if (!Threads || Threads > UINT32_MAX || Block[Axis] > MaxBlockSize ||
        (Axis && gpu().Major >= 12 && Grid[Axis] > 65536))
      return InvalidConfiguration;
  }
  if (uint64_t(Wanted.SharedSize) + Kernel.StaticSharedSize > gpu().SharedMemory)
    return IsCooperative ? CooperativeLaunchTooLarge : InvalidValue;
  if (product(Wanted.Block) > MaxBlockSize)
    return InvalidConfiguration;
  return product(Wanted.Block) > Kernel.MaxBlockSize ? LaunchFailure : Success;
}

Error packArguments(KernelLaunch &Made, const KernelParameters &Wanted, const KernelInfo &Kernel) {
  if (Wanted.Arguments ? Wanted.Extra != nullptr : !Wanted.Extra && !Kernel.Parameters.empty())
    return InvalidValue;
  Made.Arguments.resize(Kernel.ArgumentsSize);
  if (void **Extra = Wanted.Extra) {
    // Marks for a buffer, its size and the end, each before its value.
    auto HasMark = [&](int Index, uintptr_t Mark) {
      return reinterpret_cast<uintptr_t>(Extra[Index]) == Mark;
    };
    if (!HasMark(0, 1) || !HasMark(2, 2) || !HasMark(4, 3) || (!Extra[1] && Kernel.ArgumentsSize))
      return InvalidValue;
  }
  for (const auto &[Offset, Size] : Kernel.Parameters) {
    const void *Value = Wanted.Extra ? static_cast<std::byte *>(Wanted.Extra[1]) + Offset
                                     : Wanted.Arguments[Made.ArgumentPointers.size()];
    if (!Value)
      return InvalidValue;
    Made.ArgumentPointers.push_back(std::memcpy(Made.Arguments.data() + Offset, Value, Size));
  }
  return Success;
}

/// One launch, as any of the calls asks for it.
struct Request {
  const void *Function;
  Dim3 Grid, Block;
  size_t SharedSize;
  Stream *On;
  void **Arguments = nullptr, **Extra = nullptr;
  bool IsCooperative = false;
  Event *Start = nullptr, *Stop = nullptr;
};

Error launch(const Request &Asked) {
  std::shared_ptr<Stream> On = findStream(Asked.On);
  if (!On)
    return ContextIsDestroyed;
  if ((Asked.Start && !findEvent(Asked.Start)) || (Asked.Stop && !findEvent(Asked.Stop)))
    return InvalidValue;
  KernelParameters Wanted{Asked.Block,     Asked.Extra,
                          Asked.Function,  Asked.Grid,
                          Asked.Arguments, unsigned(std::min<size_t>(Asked.SharedSize, UINT_MAX))};
  OperationPtr Work;
  if (Error E = describeLaunch(Work, Wanted, On->Device, Asked.IsCooperative))
    return E;
  if (Error E = Asked.Start ? recordEvent(Asked.Start, *On) : Success)
    return E;
  if (Error E = submit(*On, Work))
    return E;
  return Asked.Stop ? recordEvent(Asked.Stop, *On) : Success;
}

/// The driver API has its own errors for a missing kernel and an empty or long grid.
Error launchFromModule(const Request &Asked) {
  if (!Asked.Function)
    return InvalidHandle;
  if (isEmpty(Asked.Grid) || isEmpty(Asked.Block) || Asked.Grid.X > INT_MAX ||
      Asked.Grid.Y > 65536 || Asked.Grid.Z > 65536)
    return InvalidValue;
  return launch(Asked);
}

bool asksToCooperate(std::span<const LaunchAttribute> Attributes) {
  for (const LaunchAttribute &Attribute : Attributes)
    if (Attribute.Id == LaunchAttributeId::Cooperative && Attribute.Value.Number)
      return true;
  return false;
}

/// What <<<...>>> has said, for the launch that follows it. Its arguments may launch kernels too.
struct Configuration {
  Dim3 Grid, Block;
  size_t SharedSize;
  Stream *On;
  Configuration *Outer;
  /// From hipSetupArgument.
  std::vector<std::byte> Arguments;
};

/// A list of plain pointers, as a static destructor may launch after those of the thread have run.
thread_local Configuration *Innermost = nullptr;

} // namespace

void KernelLaunch::run() const {
  auto Start = std::chrono::steady_clock::now();
  if (std::optional<Fault> Problem = emulator::run(ForMachine))
    fail(Problem->What == Fault::Kind::Unimplemented ? Failure::Unimplemented
                                                     : Failure::KernelFault,
         Problem->Message);
  KernelNanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - Start).count();
}

Error describeLaunch(OperationPtr &Made, const KernelParameters &Wanted, int Device,
                     bool IsCooperative) {
  std::shared_ptr<Function> Kernel = findFunction(Wanted.Function, Device);
  if (!Kernel)
    return InvalidDeviceFunction;
  if (Error E = checkShape(Wanted, *Kernel->Info, IsCooperative))
    return E;
  uint32_t Resident =
      gpu().Multiprocessors *
      blocksPerMultiprocessor(*Kernel->Info, product(Wanted.Block), Wanted.SharedSize);
  if (IsCooperative && product(Wanted.Grid) > Resident)
    return CooperativeLaunchTooLarge;
  auto Work = std::make_shared<KernelLaunch>();
  if (Error E = packArguments(*Work, Wanted, *Kernel->Info))
    return E;
  Work->Parameters = Wanted;
  Work->Parameters.Arguments = Work->ArgumentPointers.data();
  Work->Parameters.Extra = nullptr;
  Work->ForMachine = {.Kernel = compile(*Kernel),
                      .Grid = toTriple(Wanted.Grid),
                      .Block = toTriple(Wanted.Block),
                      .DynamicSharedSize = Wanted.SharedSize,
                      .Arguments = Work->Arguments,
                      .ResidentBlocks = std::max(Resident, 1U),
                      .IsCooperative = IsCooperative};
  Made = Work;
  return Success;
}

HIP_API __hipPushCallConfiguration(Dim3 Grid, Dim3 Block, size_t SharedSize, Stream *On) {
  Innermost = new Configuration{Grid, Block, SharedSize, On, Innermost};
  return Success;
}

HIP_API __hipPopCallConfiguration(Dim3 *Grid, Dim3 *Block, size_t *SharedSize, Stream **On) {
  std::unique_ptr<Configuration> Popped(Innermost);
  // A kernel that is called as a function gets a launch that fails.
  Configuration Said = Popped ? *Popped : Configuration{};
  Innermost = Said.Outer;
  *Grid = Said.Grid;
  *Block = Said.Block;
  *SharedSize = Said.SharedSize;
  *On = Said.On;
  return Popped ? Success : MissingConfiguration;
}

HIP_API hipConfigureCall(Dim3 Grid, Dim3 Block, size_t SharedSize, Stream *On) {
  return __hipPushCallConfiguration(Grid, Block, SharedSize, On);
}

HIP_API hipSetupArgument(const std::byte *Value, size_t Size, size_t Offset) {
  if (!Innermost)
    return MissingConfiguration;
  Innermost->Arguments.resize(std::max(Innermost->Arguments.size(), Offset + Size));
  std::copy_n(Value, Size, Innermost->Arguments.data() + Offset);
  return Success;
}

HIP_API hipLaunchByPtr(const void *Handle) {
  std::unique_ptr<Configuration> Said(Innermost);
  if (!Said)
    return MissingConfiguration;
  Innermost = Said->Outer;
  std::shared_ptr<Function> Kernel = findFunction(Handle, CurrentDevice);
  if (!Kernel)
    return InvalidDeviceFunction;
  Said->Arguments.resize(Kernel->Info->ArgumentsSize);
  std::vector<void *> Pointers(Kernel->Info->Parameters.size());
  for (size_t Index = 0; Index < Pointers.size(); ++Index)
    Pointers[Index] = Said->Arguments.data() + Kernel->Info->Parameters[Index].Offset;
  return launch({Handle, Said->Grid, Said->Block, Said->SharedSize, Said->On, Pointers.data()});
}

HIP_API hipLaunchKernel(const void *Kernel, Dim3 Grid, Dim3 Block, void **Arguments,
                        size_t SharedSize, Stream *On) {
  return launch({Kernel, Grid, Block, SharedSize, On, Arguments});
}
HIP_PER_THREAD_FORM(hipLaunchKernel, 6)

HIP_API hipLaunchCooperativeKernel(const void *Kernel, Dim3 Grid, Dim3 Block, void **Arguments,
                                   unsigned SharedSize, Stream *On) {
  return launch({Kernel, Grid, Block, SharedSize, On, Arguments, nullptr, true});
}
HIP_PER_THREAD_FORM(hipLaunchCooperativeKernel, 6)

HIP_API hipExtLaunchKernel(const void *Kernel, Dim3 Grid, Dim3 Block, void **Arguments,
                           size_t SharedSize, Stream *On, Event *Start, Event *Stop) {
  return launch({Kernel, Grid, Block, SharedSize, On, Arguments, nullptr, false, Start, Stop});
}

HIP_API hipLaunchKernelExC(const LaunchConfiguration *How, const void *Kernel, void **Arguments) {
  if (!How)
    return InvalidConfiguration;
  return launch({Kernel, How->Grid, How->Block, How->SharedSize, How->On, Arguments, nullptr,
                 asksToCooperate({How->Attributes, How->AttributeCount})});
}

HIP_API hipDrvLaunchKernelEx(const DriverLaunchConfiguration *How, const void *Kernel,
                             void **Arguments, void **Extra) {
  if (!How)
    return InvalidValue;
  return launchFromModule({Kernel, How->Grid, How->Block, How->SharedSize, How->On, Arguments,
                           Extra, asksToCooperate({How->Attributes, How->AttributeCount})});
}

HIP_API hipModuleLaunchKernel(const void *Kernel, unsigned GridX, unsigned GridY, unsigned GridZ,
                              unsigned BlockX, unsigned BlockY, unsigned BlockZ,
                              unsigned SharedSize, Stream *On, void **Arguments, void **Extra) {
  return launchFromModule(
      {Kernel, {GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}, SharedSize, On, Arguments, Extra});
}

HIP_API hipModuleLaunchCooperativeKernel(const void *Kernel, unsigned GridX, unsigned GridY,
                                         unsigned GridZ, unsigned BlockX, unsigned BlockY,
                                         unsigned BlockZ, unsigned SharedSize, Stream *On,
                                         void **Arguments) {
  return launchFromModule({Kernel,
                           {GridX, GridY, GridZ},
                           {BlockX, BlockY, BlockZ},
                           SharedSize,
                           On,
                           Arguments,
                           nullptr,
                           true});
}

/// This one counts the grid in threads.
HIP_API hipExtModuleLaunchKernel(const void *Kernel, unsigned X, unsigned Y, unsigned Z,
                                 unsigned BlockX, unsigned BlockY, unsigned BlockZ,
                                 size_t SharedSize, Stream *On, void **Arguments, void **Extra,
                                 Event *Start, Event *Stop) {
  Dim3 Block{std::min(X, BlockX), std::min(Y, BlockY), std::min(Z, BlockZ)};
  if (isEmpty(Block) || X % Block.X || Y % Block.Y || Z % Block.Z)
    return InvalidValue;
  return launchFromModule({Kernel,
                           {X / Block.X, Y / Block.Y, Z / Block.Z},
                           Block,
                           SharedSize,
                           On,
                           Arguments,
                           Extra,
                           false,
                           Start,
                           Stop});
}

} // namespace hipshift::emulator::runtime

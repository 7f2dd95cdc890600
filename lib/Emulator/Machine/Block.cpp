#include "Machine/Block.h"
#include "Machine/CrossLane.h"
#include "Machine/Matrices.h"
#include "Machine/Shadow.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>

namespace hipshift::emulator {
namespace {

constexpr uint64_t WindowSize = uint64_t{1} << 32;
/// A wavefront gives way to the others after so many polls, or so many that brought nothing new.
constexpr unsigned PollsInATurn = 1024, RepeatsThatMeanWaiting = 16;

thread_local Block *Running = nullptr;

uint64_t mix(uint64_t Hash, uint64_t Value) {
  return std::rotl((Hash ^ Value) * 0x9e3779b97f4a7c15, 29);
}

uint64_t mix(uint64_t Hash, std::span<const std::byte> Bytes) {
  return mix(Hash, std::hash<std::string_view>()(
                       {reinterpret_cast<const char *>(Bytes.data()), Bytes.size()}));
}

} // namespace

// The window is aligned to its size, so that the low half of an address is its offset, as on a GPU.
Block::Block() : Reservation(reservePages(3 * WindowSize)) {}
Block::~Block() { munmap(Reservation, 3 * WindowSize); }

Block &Block::running() { return *Running; }

void Block::join(Grid &Launched) {
  Owner = &Launched;
  Registers = Launched.Registers;
  Registers.Window = Reservation + -reinterpret_cast<uintptr_t>(Reservation) % WindowSize;
  HasFailed = false;

  const CompiledKernel &Kernel = Launched.Kernel;
  const auto [X, Y, Z] = Registers.Size;
  Lanes.resize(Kernel.How == Execution::Loop ? 1 : X * Y * Z);
  for (uint32_t Index = 0; Index < Lanes.size(); ++Index) {
    const uint32_t Private = PrivateStart + Index * Kernel.PrivateSize;
    Lanes[Index] = {.Id = Index % X | (Index / X % Y) << 10 | (Index / X / Y) << 20,
                    .Stack = Private + Kernel.OwnPrivateSize,
                    .StackEnd = Private + Kernel.PrivateSize};
  }
  const size_t Wavefronts = (Lanes.size() - 1) / Kernel.WavefrontSize + 1;
  Frames.resize(Wavefronts * Kernel.WavefrontSize * Kernel.FrameSize);
  if (Kernel.How == Execution::Fibres && !Stacks)
    Stacks = std::make_unique<Fibres>();
}

void Block::start(uint64_t Index) {
  const auto [X, Y, Z] = Owner->Size;
  Registers.Id = {static_cast<uint32_t>(Index % X), static_cast<uint32_t>(Index / X % Y),
                  static_cast<uint32_t>(Index / X / Y)};
  const CompiledKernel &Kernel = Owner->Kernel;
  if (Kernel.How == Execution::Loop)
    return;
  for (Lane &Each : Lanes)
    Each.At = Each.ResumePoint = 0;
  Waves.clear();
  for (unsigned First = 0; First < Lanes.size(); First += Kernel.WavefrontSize) {
    const unsigned Count = std::min<unsigned>(Kernel.WavefrontSize, Lanes.size() - First);
    const uint64_t All = UINT64_MAX >> (64 - Count);
    Waves.push_back({.FirstLane = First, .Live = All, .Active = All});
  }
  if (Kernel.How == Execution::Fibres)
    Stacks->start(Kernel, Registers, Lanes);
}

Progress Block::advance() {
  Running = this;
  if (setjmp(OnFailure))
    return Progress::Failed;
  if (Owner->Kernel.How != Execution::Loop)
    return advanceWavefronts();
  Owner->Kernel.Entry(&Registers, Lanes.data(), 0, nullptr);
  return Progress::Ended;
}

Progress Block::advanceWavefronts() {
  for (;;) {
    bool AnyBusy = false, AnyWaiting = false, AnyAtBarrier = false;
    for (Wavefront &Wave : Waves) {
      if (Wave.Live && !Wave.IsAtBarrier) {
        const Progress Made = advance(Wave);
        AnyBusy |= Made == Progress::Busy;
        AnyWaiting |= Made == Progress::Waiting;
      }
      AnyAtBarrier |= Wave.IsAtBarrier;
    }
    if (AnyBusy || AnyWaiting)
      return AnyBusy ? Progress::Busy : Progress::Waiting;
    if (!AnyAtBarrier)
      return Progress::Ended;
    // The barrier counts wavefronts, whichever of their lanes are active, and not those that ended.
    for (Wavefront &Wave : Waves)
      Wave.IsAtBarrier = false;
  }
}

/// Also "ends" at a barrier.
Progress Block::advance(Wavefront &Wave) {
  for (;;) {
    if (Wave.At && Wave.At->Kind == SiteKind::GridBarrier && !passesGridBarrier(Wave))
      return Progress::Waiting;
    const uintptr_t Common = resume(Wave);
    if (Common == LaneEnded)
      Wave.Live &= ~Wave.Active;
    if (Common && Wave.Active == Wave.Live)
      Wave.At = std::bit_cast<const Site *>(Common);
    else
      chooseActiveLanes(Wave);
    if (!Wave.Live)
      return Progress::Ended;
    switch (Wave.At->Kind) {
    case SiteKind::Step:
    case SiteKind::GridBarrier:
      break;
    case SiteKind::Barrier:
      Wave.IsAtBarrier = true;
      return Progress::Ended;
    case SiteKind::Poll:
    case SiteKind::Pause:
      notePoll(Wave);
      if (Wave.RepeatedPolls && Wave.RepeatedPolls % RepeatsThatMeanWaiting == 0)
        return Progress::Waiting;
      if (Wave.RepeatedPolls < RepeatsThatMeanWaiting && Wave.Polls % PollsInATurn == 0)
        return Progress::Busy;
      break;
    case SiteKind::Matrix:
      executeMatrix(Wave);
      if (HasFailed)
        std::longjmp(OnFailure, 1);
      break;
    default:
      executeCrossLane(*Wave.At, &Lanes[Wave.FirstLane], Wave.Active, Owner->Kernel.WavefrontSize);
    }
  }
}

/// Returns what CompiledKernel::Entry does.
uintptr_t Block::resume(Wavefront &Wave) {
  const CompiledKernel &Kernel = Owner->Kernel;
  if (Kernel.How == Execution::Resumable)
    return Kernel.Entry(&Registers, &Lanes[Wave.FirstLane], Wave.Active,
                        Frames.data() + size_t{Wave.FirstLane} * Kernel.FrameSize);
  forEachLane(Wave.Active, [&](unsigned Index) {
    Registers.Running = &Lanes[Wave.FirstLane + Index];
    Stacks->resume(runningLane());
    if (HasFailed)
      std::longjmp(OnFailure, 1);
  });
  return 0;
}

void Block::chooseActiveLanes(Wavefront &Wave) {
  const Lane *Own = &Lanes[Wave.FirstLane];
  uintptr_t Earliest = LaneEnded;
  uint64_t Active = 0, Ended = 0;
  forEachLane(Wave.Live, [&](unsigned Index) {
    const uintptr_t At = Own[Index].At;
    if (At < Earliest) {
      Earliest = At;
      Active = 0;
    }
    Active |= uint64_t{At == Earliest} << Index;
    Ended |= uint64_t{At == LaneEnded} << Index;
  });
  Wave.Live &= ~Ended;
  if (!Wave.Live)
    return;
  if (Owner->Kernel.How == Execution::Fibres) {
    const std::vector<const Site *> *Least = nullptr;
    forEachLane(Wave.Live, [&](unsigned Index) {
      const std::vector<const Site *> &Path = Stacks->path(Wave.FirstLane + Index);
      if (!Least || Path < *Least) {
        Least = &Path;
        Active = 0;
      }
      Active |= uint64_t{Path == *Least} << Index;
    });
  }
  Wave.Active = Active;
  Wave.At = std::bit_cast<const Site *>(Own[std::countr_zero(Active)].At);
}

MatrixRegisters &Block::matrixRegistersOf(const Lane &Who) {
  Matrices.resize(Lanes.size());
  return Matrices[&Who - Lanes.data()];
}

void Block::executeMatrix(const Wavefront &Wave) {
  const auto Refuse = [&](const std::string &Circumstance) {
    Registers.Running = &Lanes[Wave.FirstLane + std::countr_zero(Wave.Active)];
    recordFault(Fault::Kind::Unimplemented,
                "a matrix instruction " + Circumstance + " is not emulated", Wave.At->Source);
  };
  const unsigned Width = Owner->Kernel.WavefrontSize;
  // The hardware would use the registers of the inactive lanes too.
  if (Wave.Active != UINT64_MAX >> (64 - Width))
    return Refuse("with inactive lanes");
  const std::span Operands = std::span(Matrices).subspan(Wave.FirstLane, Width);
  if (!hasDefinedProduct(Wave.At->Product, Operands))
    return Refuse("with different factors in the two halves of the wavefront");
  multiplyMatrices(Wave.At->Product, Operands);
}

void Block::notePoll(Wavefront &Wave) const {
  uint64_t Hash = mix(reinterpret_cast<uintptr_t>(Wave.At), Wave.Active);
  forEachLane(Wave.Active, [&](unsigned Index) {
    const Lane &Each = Lanes[Wave.FirstLane + Index];
    Hash = mix(Hash, Each.Operands[0] ^ std::rotl(Each.Result, 32));
  });
  const bool IsRepeated = std::ranges::find(Wave.RecentPolls, Hash) != Wave.RecentPolls.end();
  Wave.RepeatedPolls = IsRepeated ? Wave.RepeatedPolls + 1 : 0;
  Wave.HasPaused = (IsRepeated && Wave.HasPaused) || Wave.At->Kind == SiteKind::Pause;
  Wave.RecentPolls[Wave.Polls++ % Wave.RecentPolls.size()] = Hash;
}

bool Block::passesGridBarrier(Wavefront &Wave) const {
  if (!Wave.GridBarrierOpensAt) {
    const uint64_t Parties = Lanes[Wave.FirstLane + std::countr_zero(Wave.Active)].Operands[0] + 1;
    Wave.GridBarrierOpensAt = (Owner->BarrierArrivals++ / Parties + 1) * Parties;
  }
  if (Owner->BarrierArrivals < Wave.GridBarrierOpensAt)
    return false;
  Wave.GridBarrierOpensAt = 0;
  return true;
}

void Block::meetOnFibre(const Site *At) {
  const unsigned Index = runningLane();
  Lanes[Index].At = reinterpret_cast<uintptr_t>(At);
  Stacks->path(Index).push_back(At);
  Stacks->suspend(Index);
  Stacks->path(Index).pop_back();
}

std::vector<const Site *> &Block::callsOfRunningLane() { return Stacks->path(runningLane()); }

uint64_t Block::hashOfState() const {
  const CompiledKernel &Kernel = Owner->Kernel;
  uint64_t Hash = mix(mix(Registers.Id[0], Registers.Id[1]), Registers.Id[2]);
  Hash = mix(Hash, std::as_bytes(std::span(Lanes)));
  Hash = mix(Hash, Frames);
  Hash = mix(Hash, {Registers.Window, Registers.SharedSize});
  for (const Wavefront &Wave : Waves)
    Hash = mix(Hash, Wave.GridBarrierOpensAt);
  for (unsigned Index = 0; Index < Lanes.size(); ++Index) {
    const Lane &Each = Lanes[Index];
    Hash = mix(Hash, {Registers.Window + Each.StackEnd - Kernel.PrivateSize,
                      Registers.Window + Each.Stack});
    if (Kernel.How == Execution::Fibres)
      Hash = mix(Hash, Stacks->stackContents(Index));
  }
  return Hash;
}

bool Block::waitsForHostOrTime() const {
  bool Found = false;
  for (const Wavefront &Wave : Waves)
    if (Wave.Live && !Wave.IsAtBarrier)
      forEachLane(Wave.Active, [&](unsigned Index) {
        Found =
            Found || Wave.HasPaused || isSharedWithHost(Lanes[Wave.FirstLane + Index].Operands[0]);
      });
  return Found;
}

Fault Block::explainDeadlock() const {
  const auto PlaceOf = [&](const Wavefront &Wave, uint64_t Mask) {
    const Lane &First = Lanes[Wave.FirstLane + std::countr_zero(Mask)];
    return describePlace(First, std::bit_cast<const Site *>(First.At)->Source);
  };
  const Wavefront &Waiting = *std::ranges::find_if(
      Waves, [](const Wavefront &Wave) { return Wave.Live && !Wave.IsAtBarrier; });
  const std::string Place = PlaceOf(Waiting, Waiting.Active);
  if (Waiting.At->Kind == SiteKind::GridBarrier)
    return {Fault::Kind::Deadlock,
            "a barrier of the grid cannot complete, as some blocks never reach it" + Place};

  const auto AtBarrier = std::ranges::find(Waves, true, &Wavefront::IsAtBarrier);
  std::string Message =
      AtBarrier == Waves.end()
          ? "a thread waits for ever for a value that no running thread will write" + Place
          : fmt::format("a barrier cannot complete{}\nbecause another thread waits for ever for a "
                        "value that no running thread will write{}",
                        PlaceOf(*AtBarrier, AtBarrier->Active), Place);
  if (const uint64_t Held = Waiting.Live & ~Waiting.Active)
    Message += "\nThe lanes of a wavefront run in step, so another of its threads cannot go on "
               "until that one has left its loop" +
               PlaceOf(Waiting, Held);
  return {Fault::Kind::Deadlock, Message};
}

std::string Block::describePlace(const Lane &Who, const char *Source) const {
  return fmt::format("\n  in kernel {}, block ({}, {}, {}), thread ({}, {}, {}){}",
                     Owner->Kernel.Name, Registers.Id[0], Registers.Id[1], Registers.Id[2],
                     Who.Id & 1023, Who.Id >> 10 & 1023, Who.Id >> 20,
                     *Source ? Source : "\n  (compile with -g to see the source line)");
}

void Block::recordFault(Fault::Kind What, const std::string &Cause, const char *Source) {
  Failure = {What, Cause + describePlace(*Registers.Running, Source)};
  HasFailed = true;
}

void Block::fail() {
  if (Owner->Kernel.How == Execution::Fibres)
    Stacks->suspend(runningLane());
  std::longjmp(OnFailure, 1);
}

} // namespace hipshift::emulator

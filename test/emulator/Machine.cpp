#include "Machine.h"

#include <algorithm>
#include <memory>
#include <span>
#include <ucontext.h>
#include <vector>

namespace emulator {
namespace {

constexpr size_t StackSize = size_t{256} * 1024;

struct Wavefront;

struct Lane {
  Wavefront *Owner = nullptr;
  unsigned Number = 0;
  Triple Index{};
  std::vector<uint32_t> Place;
  uint32_t Offer = 0;
  bool HasEnded = false;
  ucontext_t Fibre{};
};

struct Wavefront {
  std::span<Lane> Lanes;
  Meeting Latest;
  bool IsAtBarrier = false;
};

const Launch *Running = nullptr;
Triple RunningBlock{};
Lane *RunningLane = nullptr;
ucontext_t Scheduler;

uint32_t volume(const Triple &Size) { return Size[0] * Size[1] * Size[2]; }

Triple indexIn(const Triple &Size, uint32_t Rank) {
  return {Rank % Size[0], Rank / Size[0] % Size[1], Rank / Size[0] / Size[1]};
}

char *stackOf(size_t Thread) {
  static std::vector<std::unique_ptr<char[]>> Stacks;
  while (Stacks.size() <= Thread)
    Stacks.push_back(std::make_unique_for_overwrite<char[]>(StackSize));
  return Stacks[Thread].get();
}

void startFibre(ucontext_t &Fibre, char *Stack) {
  getcontext(&Fibre);
  Fibre.uc_stack.ss_sp = Stack;
  Fibre.uc_stack.ss_size = StackSize;
  Fibre.uc_link = &Scheduler;
  void (*const Body)() = [] {
    Running->Kernel();
    RunningLane->HasEnded = true;
  };
  makecontext(&Fibre, Body, 0);
}

/// Runs the lanes at the earliest place up to their next meeting. False if none can run.
bool step(Wavefront &Wave) {
  const Lane *First = nullptr;
  for (const Lane &Each : Wave.Lanes)
    if (!Each.HasEnded && (!First || Each.Place < First->Place))
      First = &Each;
  if (!First || Wave.IsAtBarrier)
    return false;

  Wave.Latest = {};
  for (const Lane &Each : Wave.Lanes) {
    if (!Each.HasEnded && Each.Place == First->Place) {
      Wave.Latest.Active |= uint64_t{1} << Each.Number;
      Wave.Latest.Values[Each.Number] = Each.Offer;
    }
  }
  for (Lane &Each : Wave.Lanes) {
    if (Wave.Latest.Active >> Each.Number & 1) {
      RunningLane = &Each;
      swapcontext(&Scheduler, &Each.Fibre);
    }
  }
  return true;
}

void runBlock() {
  const size_t Width = Running->WavefrontSize;
  std::vector<Lane> Lanes(volume(Running->Block));
  std::vector<Wavefront> Waves;
  for (size_t First = 0; First < Lanes.size(); First += Width)
    Waves.push_back({std::span(Lanes).subspan(First, std::min(Width, Lanes.size() - First))});
  for (size_t Rank = 0; Rank < Lanes.size(); ++Rank) {
    Lanes[Rank].Owner = &Waves[Rank / Width];
    Lanes[Rank].Number = Rank % Width;
    Lanes[Rank].Index = indexIn(Running->Block, Rank);
    startFibre(Lanes[Rank].Fibre, stackOf(Rank));
  }

  while (!std::ranges::all_of(Lanes, &Lane::HasEnded)) {
    bool HasMoved = false;
    for (Wavefront &Wave : Waves)
      HasMoved |= step(Wave);
    if (!HasMoved)
      for (Wavefront &Wave : Waves)
        Wave.IsAtBarrier = false;
  }
}

} // namespace

void run(const Launch &What) {
  Running = &What;
  for (uint32_t Rank = 0; Rank < volume(What.Grid); ++Rank) {
    RunningBlock = indexIn(What.Grid, Rank);
    runBlock();
  }
  Running = nullptr;
}

const Launch &launch() { return *Running; }
const Triple &blockIndex() { return RunningBlock; }
const Triple &threadIndex() { return RunningLane->Index; }
unsigned lane() { return RunningLane->Number; }

void enter(uint32_t Site) { RunningLane->Place.push_back(Site); }
void leave() { RunningLane->Place.pop_back(); }

const Meeting &meet(uint32_t Value) {
  RunningLane->Offer = Value;
  swapcontext(&RunningLane->Fibre, &Scheduler);
  return RunningLane->Owner->Latest;
}

void waitForBlock() {
  meet();
  RunningLane->Owner->IsAtBarrier = true;
  meet();
}

} // namespace emulator

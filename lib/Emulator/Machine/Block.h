// One block at a time: its memory, its wavefronts, and the order in which their lanes run.

#ifndef HIPSHIFT_EMULATOR_MACHINE_BLOCK_H
#define HIPSHIFT_EMULATOR_MACHINE_BLOCK_H

#include "Machine/Fibres.h"

#include <atomic>
#include <csetjmp>

namespace hipshift::emulator {

/// What the blocks of a launch have in common.
struct Grid {
  const CompiledKernel &Kernel;
  Triple Size;
  /// All but those of the block's own place and memory.
  BlockRegisters Registers;
  std::atomic<uint64_t> BarrierArrivals = 0;
};

enum class Progress : uint8_t {
  Ended,
  /// It has had its turn, and has more to do.
  Busy,
  /// It keeps reading the same values from the same places.
  Waiting,
  Failed,
};

/// Its address space is dear to set up, so it serves one block after another.
class Block {
public:
  Block();
  ~Block();
  Block(const Block &) = delete;
  Block &operator=(const Block &) = delete;

  /// The one that this thread is running.
  static Block &running();

  void join(Grid &Launched);
  void start(uint64_t Index);
  Progress advance();
  /// After advance() has failed.
  const Fault &fault() const { return Failure; }

  // For a block that is waiting.
  uint64_t hashOfState() const;
  bool waitsForHostOrTime() const;
  Fault explainDeadlock() const;

  // For the running lane.
  BlockRegisters &registers() { return Registers; }
  /// It leaves by a jump, so its callers must hold nothing that needs a destructor.
  [[noreturn]] void fail();
  void recordFault(Fault::Kind What, const std::string &Cause, const char *Source);
  void meetOnFibre(const Site *At);
  std::vector<const Site *> &callsOfRunningLane();
  MatrixRegisters &matrixRegistersOf(const Lane &Who);

private:
  struct Wavefront {
    unsigned FirstLane = 0;
    uint64_t Live = 0;
    /// The lanes that are furthest behind, and their site.
    uint64_t Active = 0;
    const Site *At = nullptr;
    bool IsAtBarrier = false;
    /// Whether it has passed a pause since the last poll that brought something new.
    bool HasPaused = false;
    /// The number of arrivals at which the grid's barrier opens, while it waits there.
    uint64_t GridBarrierOpensAt = 0;
    /// Hashes of the last polls, and how many polls in a row repeated one of them.
    std::array<uint64_t, 8> RecentPolls{};
    unsigned Polls = 0, RepeatedPolls = 0;
  };

  Progress advanceWavefronts();
  Progress advance(Wavefront &Wave);
  uintptr_t resume(Wavefront &Wave);
  void chooseActiveLanes(Wavefront &Wave);
  void executeMatrix(const Wavefront &Wave);
  void notePoll(Wavefront &Wave) const;
  bool passesGridBarrier(Wavefront &Wave) const;
  std::string describePlace(const Lane &Who, const char *Source) const;
  unsigned runningLane() const { return Registers.Running - Lanes.data(); }

  Grid *Owner = nullptr;
  BlockRegisters Registers{};
  std::byte *Reservation;
  std::vector<Lane> Lanes;
  /// For each lane, from the first matrix instruction on.
  std::vector<MatrixRegisters> Matrices;
  std::vector<Wavefront> Waves;
  std::vector<std::byte> Frames;
  std::unique_ptr<Fibres> Stacks;
  Fault Failure{};
  bool HasFailed = false;
  std::jmp_buf OnFailure{};
};

} // namespace hipshift::emulator

#endif

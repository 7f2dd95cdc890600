// An AMD GPU's way of running threads: wavefronts of lanes in step, with one fibre for each lane.

#ifndef HIPSHIFT_TEST_EMULATOR_MACHINE_H
#define HIPSHIFT_TEST_EMULATOR_MACHINE_H

#include <array>
#include <cstdint>
#include <functional>

namespace emulator {

using Triple = std::array<uint32_t, 3>;

struct Launch {
  unsigned WavefrontSize;
  Triple Grid, Block;
  std::function<void()> Kernel;
};

/// Runs the blocks one after another. The wavefronts of a block take turns.
void run(const Launch &What);

// The rest is for the kernel, and is about the lane that calls.

const Launch &launch();
const Triple &blockIndex();
const Triple &threadIndex();
/// Its number within the wavefront.
unsigned lane();

/// A lane's place in the program is the stack of sites that it has entered. Lanes at an earlier
/// place run first, so those that a branch has parted come together again.
void enter(uint32_t Site);
void leave();

/// The lanes that execute an instruction together, and what each brought to it.
struct Meeting {
  uint64_t Active = 0;
  std::array<uint32_t, 64> Values{}; ///< 0 for an inactive lane
};

/// Waits until no lane of the wavefront is at an earlier place.
const Meeting &meet(uint32_t Value = 0);

/// Stops the whole wavefront until the block's others have stopped too, or ended.
void waitForBlock();

} // namespace emulator

#endif

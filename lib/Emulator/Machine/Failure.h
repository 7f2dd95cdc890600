// Ending a run that cannot go on. A program may ignore an error code, so none is returned.

#ifndef HIPSHIFT_EMULATOR_MACHINE_FAILURE_H
#define HIPSHIFT_EMULATOR_MACHINE_FAILURE_H

#include <cstdint>
#include <string_view>

namespace hipshift::emulator {

/// The exit status of the process.
enum class Failure : uint8_t {
  Unimplemented = 69,
  KernelFault = 70,
};

/// Prints \p Message as an error, appends the status to the file that HIPSHIFT_RUN_STATUS names,
/// and exits without running destructors. Any thread may call it.
[[noreturn]] void fail(Failure Status, std::string_view Message);

/// Fails with "\p What is not implemented".
[[noreturn]] void unimplemented(std::string_view What);

} // namespace hipshift::emulator

#endif

// Standard output and standard error: colour, messages and progress.

#ifndef HIPSHIFT_TOOLS_CONSOLE_H
#define HIPSHIFT_TOOLS_CONSOLE_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/raw_ostream.h"

#include <chrono>

namespace hipshift {

enum ExitCode : uint8_t { Done = 0, ErrorFindings = 1, Trouble = 2 };

/// \p When is "auto", "always" or "never". Auto follows the terminal and NO_COLOR.
void setUpColour(StringRef When);

void printError(StringRef Message);
void printNote(StringRef Message);

/// Flushes \p Out, and reports a write that failed. Returns whether all was written.
bool finishStream(llvm::raw_fd_ostream &Out, StringRef Name);

/// A counter on standard error, once a run has gone on for a moment, and only on a terminal.
class Progress {
public:
  void update(size_t Done, size_t Total);

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point NextUpdate = Clock::now() + std::chrono::milliseconds(300);
  bool IsShown = false;
};

} // namespace hipshift

#endif

#include "Machine/Failure.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

namespace hipshift::emulator {

void fail(Failure Status, std::string_view Message) {
  // Only the first failure is reported. Other threads wait here for the exit.
  static std::mutex First;
  First.lock();
  if (Message.ends_with('\n'))
    Message.remove_suffix(1);
  std::fflush(stdout);
  std::fprintf(stderr, "hipshift run: error: %.*s\n", int(Message.size()), Message.data());
  if (const char *Path = std::getenv("HIPSHIFT_RUN_STATUS"))
    if (std::FILE *File = std::fopen(Path, "a")) {
      std::fprintf(File, "%d\n", int(Status));
      std::fclose(File);
    }
  std::_Exit(int(Status));
}

void unimplemented(std::string_view What) {
  fail(Failure::Unimplemented, std::string(What) + " is not implemented in the emulator");
}

} // namespace hipshift::emulator

// A file that an option names for output. Only the OutputGuard makes one, so whoever writes has
// passed its check that no input is lost.

#ifndef HIPSHIFT_PROJECT_OUTPUTFILE_H
#define HIPSHIFT_PROJECT_OUTPUTFILE_H

#include "hipshift/Core/Support.h"

namespace hipshift {

class OutputFile {
public:
  /// Replaces the file in one step. A device or a pipe is written to as it is.
  Error write(StringRef Text) const;
  const std::string &path() const { return Path; }

private:
  friend class OutputGuard;
  explicit OutputFile(std::string Path) : Path(std::move(Path)) {}

  std::string Path;
};

/// The guard's refusal. It gives exit status 2 in every program.
class OverwriteError : public llvm::ErrorInfo<OverwriteError, llvm::StringError> {
public:
  explicit OverwriteError(const std::string &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static char ID;
};

} // namespace hipshift

#endif

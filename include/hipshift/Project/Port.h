// `hipshift port`: ports files and trees into a copy, in place, or as a diff.

#ifndef HIPSHIFT_PROJECT_PORT_H
#define HIPSHIFT_PROJECT_PORT_H

#include "hipshift/Project/Outcome.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

struct PortOptions {
  enum class Destination : uint8_t { Copy, InPlace, Diff };

  Destination To = Destination::Copy;
  std::string OutputDir; ///< for Copy
};

/// \p Diff takes the diff, if that is the destination.
Outcome port(const SharedOptions &Shared, const PortOptions &Own, llvm::raw_ostream &Diff);

} // namespace hipshift

#endif

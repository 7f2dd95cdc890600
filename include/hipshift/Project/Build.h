// `hipshift build`: ports one source and its headers, or folders of headers, for a build tool.

#ifndef HIPSHIFT_PROJECT_BUILD_H
#define HIPSHIFT_PROJECT_BUILD_H

#include "hipshift/Project/Outcome.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

struct BuildStepOptions {
  std::string OutputFile; ///< empty for folders of headers
  std::string Mirror, Depfile, Stamp;
  /// A file that lists the mirrored headers that the build tool knows of.
  std::string Declared;
  bool IsCuda = false; ///< whether the source is CUDA, whatever its suffix
  /// Whether the output is the port alone, as `translate` gives it, with no use of the mirror.
  bool IsSelfContained = false;
  bool DepfileIsForNinja = false;
};

Outcome build(const SharedOptions &Shared, const BuildStepOptions &Step);

/// Deletes the stamp of each step in \p Mirrors that is out of date, so that the build runs it
/// again.
/// \p StampList may name a file that lists the stamps of all steps; the others' copies are removed.
Outcome rescan(ArrayRef<std::string> Mirrors, StringRef StampList);

} // namespace hipshift

#endif

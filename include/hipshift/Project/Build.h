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
};

Outcome build(const SharedOptions &Shared, const BuildStepOptions &Step);

} // namespace hipshift

#endif

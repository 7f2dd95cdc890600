// Findings with their places, ready to be shown.

#ifndef HIPSHIFT_CORE_DIAGNOSTIC_H
#define HIPSHIFT_CORE_DIAGNOSTIC_H

#include "hipshift/Core/Finding.h"

namespace hipshift {

/// A finding that can be shown without the file at hand.
struct Diagnostic {
  Finding What;
  std::string Path;
  size_t Line = 0;   ///< from 1; 0 where the finding is about the whole file
  size_t Column = 0; ///< from 1, in characters
  /// The source line around the finding. A very long line is cut.
  std::string Before, Marked, After;
};

/// Places findings in \p Text, and returns them in file order.
std::vector<Diagnostic> locate(std::vector<Finding> Findings, StringRef Path, StringRef Text);

} // namespace hipshift

#endif

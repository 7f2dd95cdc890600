// What a port leaves for a person to look at.

#ifndef HIPSHIFT_CORE_FINDING_H
#define HIPSHIFT_CORE_FINDING_H

#include "hipshift/Core/Edit.h"

#include <cstdint>
#include <string>
#include <vector>

namespace hipshift {

enum class Severity : uint8_t {
  Warning, ///< may differ, or sits in code that the build leaves out
  Error,   ///< will not compile, or computes something else
};

struct Finding {
  std::string Rule;
  Severity Level = Severity::Error;
  size_t Offset = 0;
  size_t Length = 0;
  std::string Message;
};

/// All that the rules have to say about one file.
struct Changes {
  std::vector<Edit> Edits; ///< sorted
  std::vector<Finding> Findings;
  std::vector<std::string> SupportHeaders; ///< those that the ported file includes
};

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

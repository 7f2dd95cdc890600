// Reads the errors out of what Clang printed.

#ifndef HIPSHIFT_REPORT_COMPILEROUTPUT_H
#define HIPSHIFT_REPORT_COMPILEROUTPUT_H

#include "hipshift/Core/Support.h"

#include <vector>

namespace hipshift {

struct CompilerError {
  struct Place {
    StringRef Path;
    size_t Line = 0, Byte = 0; ///< both from 1; the byte is 0 if it is not given
  };

  StringRef Message;
  /// Where it is, then the notes that say how the compiler got there, then the includes.
  std::vector<Place> Places;
};

/// The result points into \p Output.
std::vector<CompilerError> compilerErrors(StringRef Output);

} // namespace hipshift

#endif

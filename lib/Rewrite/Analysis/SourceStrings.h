// Follows the source that NVRTC is given back to string literals: through variables, macros,
// concatenation, and the parameters and results of functions.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_SOURCESTRINGS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_SOURCESTRINGS_H

#include "Context.h"

namespace hipshift {

/// Literals in the order in which they are joined. `std::endl` has no file, and a piece that cannot
/// be followed has no token either.
using Pieces = std::vector<Place>;

/// A call of nvrtcCreateProgram, in any file of the unit.
struct CreatedProgram {
  Place Call;
  /// Each text that the source may have, and those of the headers.
  std::vector<Pieces> Sources, Headers;

  bool isFollowed() const;
};

/// The names whose declarations createdPrograms() needs.
std::vector<Place> sourceStringTriggers(const Context &Ctx);

/// Call it only after the parse.
const std::vector<CreatedProgram> &createdPrograms(const Context &Ctx);

} // namespace hipshift

#endif

// The conventions of the code that is being ported. Rules ask for a convention and never for a
// dialect, so a new kind of project is one more profile here.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_PROFILE_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_PROFILE_H

#include "Preprocessor/Condition.h"

#include "hipshift/Rewrite/Rewrite.h"

namespace hipshift {

struct Profile {
  /// Whether the code is HIP already. If that is unknown, each file's includes and names decide.
  Truth IsHip = Truth::Unknown;
  /// It builds as HIP once its names are changed, with `__CUDACC__` renamed and CUDA's other macros
  /// undefined. Defining those could change what it computes.
  bool LeavesCudaMacrosUndefined = false;
  /// It takes a warp to have the hardware's width, in any file that has no 32-bit masks.
  bool ExpectsHardwareWarps = false;
  /// It counts on the translator to include the runtime's header, in headers too.
  bool ExpectsRuntimeHeader = false;
  /// It counts on the translator to rename the functions that it looks up by name.
  bool ExpectsRenamedStrings = false;
  /// The titles of the tables whose libraries it brings itself, as a copy, a wrapper or stubs.
  ArrayRef<StringRef> SuppliedLibraries;

  bool supplies(const Mapping &Row) const;
  /// The profile for a file of such a project that has 32-bit warp masks. HIP refuses those, so
  /// the file cannot have been built as HIP.
  Profile asCuda() const;
};

Profile profileOf(Dialect Written);

} // namespace hipshift

#endif

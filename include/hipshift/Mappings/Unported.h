// NVIDIA's libraries that have no table, known by their headers and the prefixes of their names.

#ifndef HIPSHIFT_MAPPINGS_UNPORTED_H
#define HIPSHIFT_MAPPINGS_UNPORTED_H

#include "hipshift/Core/Support.h"

namespace hipshift {

struct UnportedLibrary {
  StringRef Name;
  /// Patterns with spaces between them. A final `*` stands for any text, and a final `^` for any
  /// text that starts with a capital.
  StringRef Headers, Identifiers;
  StringRef Advice;
};

const UnportedLibrary *unportedLibraryOfHeader(StringRef Path);
const UnportedLibrary *unportedLibraryOfName(StringRef Identifier);

} // namespace hipshift

#endif

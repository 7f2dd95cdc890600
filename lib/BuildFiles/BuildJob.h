// What the port of one build file works with, whichever language the file is in.

#ifndef HIPSHIFT_LIB_BUILDFILES_BUILDJOB_H
#define HIPSHIFT_LIB_BUILDFILES_BUILDJOB_H

#include "Editor.h"

#include "hipshift/BuildFiles/BuildFile.h"

namespace hipshift {

struct BuildJob {
  const BuildOptions &Options;
  BuildTree &Tree;
  Editor Edits;
  std::set<std::string> Served;

  StringRef folder() const;
  /// The GPUs to build for, with spaces between them.
  std::string targets() const;

  /// Warns at \p At, which asks for relocatable device code, if Clang may then fail to link \p
  /// Sources.
  void checkRelocatable(StringRef At, ArrayRef<std::string> Sources);
  void warn(StringRef At, std::string Message);
  void fail(StringRef At, std::string Message);
  void reportFlag(Severity Level, StringRef At, std::string Message);
};

} // namespace hipshift

#endif

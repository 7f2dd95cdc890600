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

  /// Why Clang may fail to link \p Sources as relocatable device code, or nothing.
  std::string whyNotRelocatable(ArrayRef<std::string> Sources) const;
  void warn(StringRef At, std::string Message);
  void fail(StringRef At, std::string Message);
  void reportFlag(Severity Level, StringRef At, std::string Message);
};

} // namespace hipshift

#endif

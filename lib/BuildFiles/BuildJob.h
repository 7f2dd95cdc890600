// The state of one build file's port, for CMake and Make alike.

#ifndef HIPSHIFT_LIB_BUILDFILES_BUILDJOB_H
#define HIPSHIFT_LIB_BUILDFILES_BUILDJOB_H

#include "Editor.h"
#include "Memoizer.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Toolchain/ClangFlags.h"
#include "hipshift/Toolchain/Toolkit.h"

namespace hipshift {

/// Whether a variable of this name, such as USE_HIP, chooses a project's own build for AMD.
inline bool selectsHandPort(StringRef Name) {
  return (Name.consume_back_insensitive("_hip") || Name.consume_back_insensitive("_rocm")) &&
         !Name.empty();
}

struct Source {
  std::string Path;
  /// Whether it is a .cu or .hip file, or was a .cu file before its port.
  bool IsCuda = false;
};

struct BuildJob {
  const BuildOptions &Options;
  BuildTree &Tree;
  BuildFileCache &Cache;
  Editor Edits;
  std::set<std::string> SatisfiedSources;
  /// The folder that holds every source which the file's flags and libraries may be used for.
  std::string Scope;
  Memoizer<bool> IsUnused; ///< by the library
  std::optional<bool> NeedsLegacyStream;

  StringRef folder() const;
  /// The GPUs to build for, with spaces between them. Of the default ones, it leaves out those that
  /// the sources do not compile for, and warns of that \p At.
  std::string targets(StringRef At, llvm::function_ref<SourceNeeds()> Needs);

  /// Why Clang may fail to link \p Sources as relocatable device code, or nothing.
  std::string whyNotRelocatable(ArrayRef<Source> Sources) const;
  void markSatisfied(ArrayRef<Source> Sources);

  /// Reports a library that has no port, and returns whether it is dropped, as no source uses it.
  bool dropOrReport(StringRef At, const LibraryPort &Port);
  /// Whether the sources compile when each thread has its own default stream.
  bool allowsStreamPerThread();
  void warnOfLegacyStream(StringRef At);
  /// Reports those of \p Flags whose loss may change the program.
  void reportDropped(StringRef At, const GccFlags &Flags);
  void warnOfLto(StringRef At);

  void warn(StringRef At, std::string Message);
  void error(StringRef At, std::string Message);
  void reportFlag(Severity Level, StringRef At, std::string Message);
  /// Reports the finding of \p Port, and replaces the option's \p Words with \p Text.
  void applyFlag(ArrayRef<StringRef> Words, const FlagPort &Port, std::string Text);
};

} // namespace hipshift

#endif

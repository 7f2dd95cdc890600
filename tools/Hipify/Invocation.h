// What the stand-ins for hipify-perl and hipify-clang share.

#ifndef HIPSHIFT_TOOLS_HIPIFY_INVOCATION_H
#define HIPSHIFT_TOOLS_HIPIFY_INVOCATION_H

#include "Arguments.h"

#include "hipshift/Project/Conversion.h"

#include <set>

namespace hipshift::hipify {

/// One run of either program, by itself or on behalf of one of HIPIFY's scripts.
struct Invocation {
  std::string Program;            ///< for messages
  std::vector<std::string> Words; ///< after the program's name
  std::string WorkerProgram;
  /// As a script: an input may be a folder, and `-filter` chooses among its files.
  bool TakesFolders = false;
  /// The settings are read once for each folder and once for the files, with the same notes.
  mutable std::set<std::string> PrintedNotes;

  /// \p Own, and those of both programs.
  std::vector<Option> options(ArrayRef<Option> Own) const;
  /// What the shared options ask for, with no paths yet.
  SharedOptions sharedOptions(const Arguments &Given) const;
  Expected<std::vector<std::string>> inputs(const Arguments &Given) const;
  Expected<Conversions> convert(SharedOptions Shared, const ConversionOutputs &Outputs) const;
  /// Prints the error of a run. \p Failed is what the program exits with if it did not do all.
  int exitStatus(Expected<bool> IsComplete, int Failed) const;

  /// On standard error, after the program's name and \p Label.
  void printMessage(StringRef Label, StringRef Message) const;
  void printNotes(ArrayRef<std::string> Notes) const;
};

/// Each returns the exit status.
int runPerl(const Invocation &Call);
int runClang(const Invocation &Call);

/// The use that \p Finding says has no port, or null if it says something else.
const Reference *unsupportedIn(const Conversion &File, const Diagnostic &Finding);

/// "HIP", "ROC" or "MIOpen": what lacks the name.
StringRef targetOf(const Reference &Use, const Settings &Flags);

} // namespace hipshift::hipify

#endif

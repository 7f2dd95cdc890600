// What a command found and did. The library prints nothing but a source or a diff that was asked
// for.

#ifndef HIPSHIFT_PROJECT_OUTCOME_H
#define HIPSHIFT_PROJECT_OUTCOME_H

#include "hipshift/Project/OutputFile.h"
#include "hipshift/Report/Report.h"

namespace hipshift {

struct Outcome : Report {
  bool HasRun = false; ///< false if the command was refused before any file was analysed
  bool HasBlockingFindings = false;
  size_t Written = 0;
  size_t SupportHeaders = 0;
  size_t Backups = 0;
  size_t StaleRemoved = 0;
  size_t Merged = 0; ///< files of a copy whose hand edits were merged with the new port
  std::optional<OutputFile> ReportFile; ///< set if the options name one, and the command has run
  std::string DiffBase;                 ///< the folder in which the diff applies

  /// Adds each message of \p Bad to the failures. After a refusal to overwrite, no report is
  /// written.
  void addFailures(Error Bad) {
    llvm::handleAllErrors(std::move(Bad), [&](const llvm::ErrorInfoBase &Failure) {
      Failures.push_back(Failure.message());
      HasRun &= !Failure.isA<OverwriteError>();
    });
  }
};

} // namespace hipshift

#endif

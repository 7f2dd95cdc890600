// Works out each file's edits and findings, in parallel. Nothing is written.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_ANALYSIS_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_ANALYSIS_H

#include "Inputs/InputFile.h"
#include "Inputs/UnitLoader.h"
#include "Results/FindingFilter.h"
#include "Workers/ParseQueue.h"

namespace hipshift {

/// The analysed files point into it, so it must outlive them.
class Analyser {
public:
  /// With \p ReportsEdits, each edit is also a `not-ported` finding.
  Analyser(const SharedOptions &Shared, const Setup &Settings, bool ReportsEdits = false)
      : Shared(Shared), Settings(Settings), ReportsEdits(ReportsEdits), Disk(Shared, Settings),
        Loader(Disk) {}

  void analyseAll(std::vector<InputFile> &Files);
  void analyse(InputFile &File, StringRef Text);
  size_t filterFindings(InputFile &File) const {
    return hipshift::filterFindings(Settings, File, ReportsEdits);
  }
  /// Tells of the included headers that could not be read, but for those that failed as inputs.
  void noteUnreadHeaders(ArrayRef<InputFile> Files, std::vector<std::string> &Notes) const;
  UnitLoader &loader() { return Loader; }

private:
  /// Finishes the file at once, or leaves that to \p Queue.
  void start(InputFile &File, StringRef Text, ParseQueue &Queue);
  Error portSource(InputFile &File, StringRef Text, ParseQueue &Queue);
  void recordResult(InputFile &File, StringRef Text, PortedSource Port);
  void fail(InputFile &File, std::string Message);
  void countOne();

  const SharedOptions &Shared;
  const Setup &Settings;
  bool ReportsEdits;
  Cache Disk;
  UnitLoader Loader;
  std::mutex ProgressLock;
  size_t Done = 0, Total = 0;
};

} // namespace hipshift

#endif

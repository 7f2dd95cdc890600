// Reads, applies and writes the baseline of a `check`.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H

#include "Inputs/Discovery.h"

#include "hipshift/Report/Baseline.h"

namespace hipshift {

class BaselineFile {
public:
  /// With no baseline in the flags or the settings, the result does nothing.
  static Expected<BaselineFile> open(const Request &Job, const Inputs &Input, Outcome &Result);

  /// Takes the accepted findings from the items, and writes the file if the request says so.
  Error apply(Inputs &Input, Outcome &Result);

private:
  explicit BaselineFile(const Request &Job) : Job(&Job) {}
  Error read(const Inputs &Input, Outcome &Result);
  Baseline takeThoseOf(const Inputs &Input);
  void noteStale(const Baseline &Stale, Outcome &Result) const;

  const Request *Job;
  std::string Path, Base;
  Baseline Entries;
};

} // namespace hipshift

#endif

// Reads, applies and writes the baseline of a `check`.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H

#include "Inputs/Discovery.h"

#include "hipshift/Project/Check.h"
#include "hipshift/Report/Baseline.h"

namespace hipshift {

class BaselineFile {
public:
  /// With no baseline in the flags or the settings, the result does nothing.
  static Expected<BaselineFile> open(const SharedOptions &Shared, const CheckOptions &Check,
                                     const Inputs &Input, Outcome &Result);

  /// Takes the accepted findings from the input files, and writes the baseline if the options say
  /// so.
  Error apply(Inputs &Input, Outcome &Result);

private:
  explicit BaselineFile(CheckOptions Check) : Check(std::move(Check)) {}
  Error read(const Inputs &Input, bool Force, Outcome &Result);
  Baseline takeEntriesOf(const Inputs &Input);
  void noteStale(const Baseline &Stale, Outcome &Result) const;

  CheckOptions Check;
  std::string Path, Base;
  Baseline Entries;
};

} // namespace hipshift

#endif

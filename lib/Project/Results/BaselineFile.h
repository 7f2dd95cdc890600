// Reads, applies and writes the baseline of a `check`.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_BASELINEFILE_H

#include "Output/OutputGuard.h"

#include "hipshift/Project/Check.h"
#include "hipshift/Report/Baseline.h"

namespace hipshift {

class BaselineFile {
public:
  /// With no baseline in the flags or the settings, the result does nothing.
  static Expected<BaselineFile> open(const SharedOptions &Shared, const CheckOptions &Check,
                                     const Inputs &Input, Outcome &Result);

  /// Must come before apply(). Does nothing unless the options say to write the baseline.
  Error approveOutput(OutputGuard &Guard);
  /// Takes the accepted findings from the input files, and writes the baseline if the options say
  /// so.
  Error apply(Inputs &Input, Outcome &Result);

private:
  explicit BaselineFile(CheckOptions Check) : Check(std::move(Check)) {}
  Error read(bool Force);
  Baseline takeEntriesOf(const Inputs &Input);
  void noteStale(const Baseline &Stale, Outcome &Result) const;

  CheckOptions Check;
  std::string Path, Base;
  std::string Damage; ///< why a baseline that is to be replaced could not be read
  Baseline Entries;
  std::optional<OutputFile> Output;
};

} // namespace hipshift

#endif

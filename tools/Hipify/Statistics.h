// The statistics of hipify-perl and hipify-clang, in the forms that scripts read.

#ifndef HIPSHIFT_TOOLS_HIPIFY_STATISTICS_H
#define HIPSHIFT_TOOLS_HIPIFY_STATISTICS_H

#include "hipshift/Project/Conversion.h"

namespace hipshift::hipify {

/// Adds \p Part to the counts of a run over several files.
void addTo(PortStatistics &Total, const PortStatistics &Part);

size_t convertedCount(const PortStatistics &Counts);

std::string perlStatistics(StringRef Path, const PortStatistics &Counts, size_t Warnings);

/// hipify-clang gives the same numbers in two forms.
struct ClangStatistics {
  std::string Text, Csv;

  void addFile(StringRef Path, const PortStatistics &Counts);
  void addTotals(size_t ConvertedFiles, size_t ProcessedFiles);
};

} // namespace hipshift::hipify

#endif

// Gathers the results of the input files into the outcome of a run.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_SUMMARY_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_SUMMARY_H

#include "Inputs/Discovery.h"

#include "hipshift/Project/Outcome.h"

namespace hipshift {

/// The folder that reported paths start from: the repository. Outside one it is \p Otherwise if
/// that holds the inputs, else the folder that does.
std::string repositoryOf(const Setup &Settings, StringRef Otherwise);

/// Moves the files' diagnostics into \p Result.
void summarise(const SharedOptions &Shared, Inputs &Input, Outcome &Result);

/// Adds a finding about a file that the run wrote, with the settings of the input \p From.
void addOutputFinding(const SharedOptions &Shared, const Inputs &Input, const InputFile &From,
                      Diagnostic Found, Outcome &Result);

} // namespace hipshift

#endif

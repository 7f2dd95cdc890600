// Applies a project's suppression comments and severity settings to the findings.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_FINDINGFILTER_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_FINDINGFILTER_H

#include "Inputs/InputFile.h"

namespace hipshift {

/// Applies the suppressions and the severities to the file's diagnostics, and sorts them. Returns
/// how many were suppressed.
size_t filterFindings(const Setup &Settings, InputFile &File, bool ReportsEdits);

/// Whether \p D fails a run, by --fail-on or the settings of \p Folder.
bool failsRun(const SharedOptions &Shared, const FolderSetup &Folder, const Diagnostic &D);

} // namespace hipshift

#endif

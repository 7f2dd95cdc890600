// What a project's comments and settings make of the findings.

#ifndef HIPSHIFT_LIB_PROJECT_RESULTS_VERDICT_H
#define HIPSHIFT_LIB_PROJECT_RESULTS_VERDICT_H

#include "Inputs/Item.h"

namespace hipshift {

/// Applies the suppressions and the severities to the file's diagnostics, and sorts them. Returns
/// how many were suppressed.
size_t judge(const Request &Job, const Setup &Settings, Item &File);

/// Whether \p D fails a run, by --fail-on or the settings of \p Folder.
bool blocks(const Request &Job, const FolderSetup &Folder, const Diagnostic &D);

} // namespace hipshift

#endif

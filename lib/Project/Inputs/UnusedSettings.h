// Finds the options and settings that are valid and have no effect, which is mostly a mistake.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_UNUSEDSETTINGS_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_UNUSEDSETTINGS_H

#include "Inputs/InputFile.h"

namespace hipshift {

/// Adds a note for each. They are never errors, as one settings file serves many kinds of run.
void noteUnusedSettings(const SharedOptions &Shared, const Inputs &Input,
                        std::vector<std::string> &Notes);

} // namespace hipshift

#endif

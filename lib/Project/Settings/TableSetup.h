// Chooses the tables from the flags and the settings.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_TABLESETUP_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_TABLESETUP_H

#include "Settings/SettingsFile.h"

namespace hipshift {

/// \p File may be null. A ROCm that is not one of the checked releases adds to \p Notes.
Expected<std::shared_ptr<const Tables>>
chooseTables(const Settings &Flags, const SettingsFile *File, std::vector<std::string> &Notes);

} // namespace hipshift

#endif

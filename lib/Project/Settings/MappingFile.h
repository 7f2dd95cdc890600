// Reads a user's own mappings. docs/usage.md has the format.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_MAPPINGFILE_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_MAPPINGFILE_H

#include "hipshift/Mappings/Tables.h"

namespace hipshift {

/// The entries of all the files, in order. An error gives the file, the line and the cause.
Expected<std::vector<UserMapping>> loadMappingFiles(ArrayRef<std::string> Paths,
                                                    std::vector<std::string> &Notes);

} // namespace hipshift

#endif

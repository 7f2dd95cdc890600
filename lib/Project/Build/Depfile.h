// What an output was made from, as a rule that Make and Ninja read.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H
#define HIPSHIFT_LIB_PROJECT_BUILD_DEPFILE_H

#include "Settings/Setup.h"

namespace hipshift {

/// Adds the settings and this program to \p Read. Does nothing unless \p Job asks for a depfile.
Error writeDepfile(const Request &Job, const Setup &Settings, ArrayRef<std::string> Read);

} // namespace hipshift

#endif

// The files of --flags-file, in which a build gives its compiler's flags.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_FLAGFILES_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_FLAGFILES_H

#include "hipshift/Toolchain/CompileCommand.h"

namespace hipshift {

/// A line is one word of a command, unless it plainly has several. A folder in a mirror stands for
/// its original, and one that is also given with -isystem is not the project's.
Expected<CompileFlags> readFlagFiles(ArrayRef<std::string> Paths);

} // namespace hipshift

#endif

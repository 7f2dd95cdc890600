// Which of ROCm's libraries, and which release, a file needs.

#ifndef HIPSHIFT_LIB_REWRITE_REQUIREMENTS_H
#define HIPSHIFT_LIB_REWRITE_REQUIREMENTS_H

#include "Context.h"

namespace hipshift {

void noteRequirements(Context &File);

} // namespace hipshift

#endif

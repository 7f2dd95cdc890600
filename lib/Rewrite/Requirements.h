// Which of ROCm's libraries, and which release, a file needs.

#ifndef HIPSHIFT_LIB_REWRITE_REQUIREMENTS_H
#define HIPSHIFT_LIB_REWRITE_REQUIREMENTS_H

#include "ChangeBuilder.h"

namespace hipshift {

/// For the includes and the names of one token.
void noteRequirements(const Context &Ctx, ChangeBuilder &Out);
void noteRelease(ChangeBuilder &Out, const Mapping &Row);

} // namespace hipshift

#endif

// CMake and Make text in, edits and findings out.

#ifndef HIPSHIFT_BUILDFILES_BUILDFILE_H
#define HIPSHIFT_BUILDFILES_BUILDFILE_H

#include "hipshift/Core/Finding.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

bool isBuildFile(StringRef FileName);

/// Reports a build that uses CUDA. With an \p Extension, the names and patterns that end in `.cu`
/// get it instead, except those for which \p KeepsName holds.
Changes portBuildFile(StringRef Text, StringRef Extension,
                      llvm::function_ref<bool(StringRef)> KeepsName);

} // namespace hipshift

#endif

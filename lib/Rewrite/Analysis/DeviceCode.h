// What the keywords before a function say of where it runs. Only a function's first declaration
// needs them, so a rule asks Context::spaceOf() before it edits by the answer.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_DEVICECODE_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_DEVICECODE_H

#include "Context.h"
#include "Syntax/Functions.h"

namespace hipshift {

/// By the keywords, and the macros for them, from \p First up to \p End.
Space writtenSpace(const Reach &Files, const Token &First, const Token &End);

/// By those of the outermost function around \p At, or of a lambda in it that is marked for the
/// device. Outside any function it is Host.
Space writtenSpace(const Reach &Files, Place At);

/// Whether some other declaration with the name of the main file's \p Definition has other
/// keywords, and is for the device.
bool mayInheritSpace(const Context &Ctx, const Function &Definition);

/// False if \p T surely runs on the host alone. In a macro that depends on where it is expanded.
bool mayRunOnDevice(const Context &Ctx, const Token &T);

/// Clang's answer for \p T, or else what is written. It is for findings, not for edits.
Space likelySpace(const Context &Ctx, const Token &T);

/// The main file's editable functions and lambdas that are marked for the device.
std::vector<Function> deviceFunctions(const Context &Ctx);

/// Whether \p T calls a function of CUDA's runtime, which HIP has for the host alone.
bool callsRuntime(const Token &T);

} // namespace hipshift

#endif

// What a source may hold. docs/robustness.md gives the reasons.

#ifndef HIPSHIFT_REWRITE_LIMITS_H
#define HIPSHIFT_REWRITE_LIMITS_H

#include "hipshift/Rewrite/SourceFile.h"

namespace hipshift {

inline constexpr size_t MaxMegabytes = 256;
inline constexpr size_t MaxBracketDepth = 4096;
inline constexpr size_t MaxConditionDepth = 1024;
inline constexpr size_t MaxIncludeDepth = 1024;
inline constexpr size_t MaxHeaders = 10000; ///< that one file reaches
/// A file that reaches more headers than this, with more tokens, uses a template library. The
/// parser then reads at most MaxSliceTokens of them, and the file is still ported.
inline constexpr size_t MaxUnitHeaders = 64, MaxUnitTokens = 500'000, MaxSliceTokens = 20'000;

/// Fails, naming the cause, if \p Text is not source that can be edited.
Error checkSource(StringRef Text);

/// Fails, naming the line, if brackets or #if nest deeper than the rules can follow.
Error checkNesting(const SourceFile &File);

} // namespace hipshift

#endif

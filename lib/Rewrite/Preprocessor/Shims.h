// Headers that make CUDA's names mean another platform's, as with `#define cudaFree hipFree`.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_SHIMS_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_SHIMS_H

#include "Preprocessor/Reach.h"

namespace hipshift {

/// Whether \p M, which has a CUDA name, expands to a HIP name.
bool mapsToHip(const Macro &M);

/// Whether the file includes a header of ROCm outside any #if.
bool includesHipAlways(const SourceFile &File);

/// Whether the file has such macros and always includes HIP, and so is for AMD as a whole.
bool isHipShim(const SourceFile &File);

/// Whether the file maps CUDA's types to those of a third platform, in place of including CUDA.
bool isForeignShim(const SourceFile &File);

/// Whether a hand port of the unit compiles CUDA's spelling as HIP.
bool reachesHipShim(const Reach &Files);

/// The main file's branches that such a build skips, as it defines neither CUDA's macros nor those
/// of other platforms.
std::vector<const Branch *> branchesSkippedByShim(const Reach &Files);

} // namespace hipshift

#endif

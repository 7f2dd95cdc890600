// The width of the masks that warp functions are given. HIP refuses one of 32 bits, so code that
// has one was not written for HIP.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_WARPMASKS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_WARPMASKS_H

#include "Context.h"

namespace hipshift {

enum class MaskWidth : uint8_t {
  Narrow, ///< 32 bits in every build
  Unseen, ///< a name whose type is unknown
  Other,  ///< also where there is no mask, or the function is the project's own
};

/// Of the first argument, if \p Call names a warp function that a build for AMD may call.
MaskWidth maskWidth(const Context &Ctx, Place Call);

/// Adds the names whose types maskWidth() will ask for.
void addMaskTriggers(const Context &Ctx, Place Call, std::vector<Place> &Triggers);

/// Whether \p T is `warpSize`, or calls a function whose result depends on it.
bool dependsOnWarpWidth(const Token &T);

/// Whether \p File depends on the width, and it or a header that it reaches has warps of 32 lanes:
/// by a narrow mask, or because that header was ported.
bool assumes32Lanes(const Context &Ctx, const ReachedFile &File);

} // namespace hipshift

#endif

// The conventions of a PyTorch extension, which is known by its includes.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_TORCHPROFILE_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_TORCHPROFILE_H

#include "Preprocessor/Reach.h"

namespace hipshift {

bool includesTorch(const Reach &Files);

/// An extension whose own branches for ROCm deal with the wavefront's width was written to pass
/// through PyTorch's hipify, and the code around those branches counts on that width too. Any other
/// unit keeps \p Given, as does one whose dialect the user has stated.
Profile withTorchConventions(Profile Given, const Unit &Files, const Options &Settings);

} // namespace hipshift

#endif

// The headers and names of PyTorch that differ between its builds for CUDA and for ROCm.

#ifndef HIPSHIFT_MAPPINGS_TORCH_H
#define HIPSHIFT_MAPPINGS_TORCH_H

#include "hipshift/Core/Support.h"

#include <string>

namespace hipshift {

/// A row of lib/Mappings/Torch/names.tsv, which describes the columns. An empty one is "-".
struct TorchName {
  StringRef Name, Scope, Treatment, Port;

  bool isGlobal() const { return Scope == "-"; }
};

ArrayRef<TorchName> torchNames();

bool isTorchHeader(StringRef Path);
/// What a build for ROCm has in the place of this header of PyTorch's, or nothing if it is the
/// same.
std::string torchHeaderForRocm(StringRef Path);

} // namespace hipshift

#endif

#include "hipshift/Mappings/Torch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

ArrayRef<TorchName> torchNames() {
  static constexpr TorchName Rows[] = {
#include "TorchNames.inc"
  };
  return Rows;
}

bool isTorchHeader(StringRef Path) {
  const auto [Folder, Rest] = Path.split('/');
  return !Rest.empty() && llvm::is_contained({"torch", "ATen", "c10", "THC"}, Folder);
}

std::string torchHeaderForRocm(StringRef Path) {
  // These two only include the others, and newer releases do not install them.
  if (Path == "THC/THCAtomics.cuh")
    return "ATen/hip/Atomic.cuh";
  if (Path == "THC/THCDeviceUtils.cuh")
    return "ATen/hip/DeviceUtils.cuh";
  // The headers under torch/ are converted in their places.
  if (!isTorchHeader(Path) || Path.starts_with("torch/") || !Path.contains("/cuda/"))
    return "";
  const auto Replaced = [](StringRef Text, StringRef From, StringRef To) {
    return llvm::join(llvm::to_vector(llvm::split(Text, From)), To);
  };
  return Replaced(Replaced(Path, "cuda", "hip"), "CUDA", "HIP");
}

} // namespace hipshift

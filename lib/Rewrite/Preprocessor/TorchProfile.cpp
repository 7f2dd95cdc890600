#include "Preprocessor/TorchProfile.h"

#include "hipshift/Mappings/Torch.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool namesTorchHeader(const SourceFile &File) {
  return llvm::any_of(File.includes(), [](const Include &I) { return isTorchHeader(I.path()); });
}

/// A function of the whole wavefront, its width by name, or a constant that is defined as 64.
bool showsWavefront(const Token &T) {
  if (T.is("64"))
    return T.previous().previous().is("define") || (T.previous().is("=") && T.next().is(";"));
  return T.isAny({"warpSize", "C10_WARP_SIZE", "__shfl", "__shfl_up", "__shfl_down", "__shfl_xor",
                  "__ballot"}) ||
         T.Text.starts_with("__AMDGCN_WAVEFRONT_SIZE");
}

} // namespace

bool includesTorch(const Reach &Files) {
  return Files.anyInclude([](const ReachedFile &From, const Include &I) {
    return isTorchHeader(I.path()) && !From.findsProjectFile(I);
  });
}

Profile withTorchConventions(Profile Given, const Unit &Files, const Options &Settings) {
  if (Given.IsHip != Truth::Unknown || llvm::none_of(Files.Files, [](const Unit::File &Each) {
        return Each.Source->derived<namesTorchHeader>();
      }))
    return Given;
  const Reach Reached(Files, Settings, Given);
  const bool KnowsWavefronts = llvm::any_of(Reached.files(), [](const ReachedFile *File) {
    return llvm::any_of(File->Source->where<showsWavefront>(),
                        [&](const Token *T) { return File->isForAmd(*T) && File->isPorted(*T); });
  });
  if (KnowsWavefronts && includesTorch(Reached)) {
    Given.IsHip = Truth::True;
    Given.LeavesCudaMacrosUndefined = true;
    Given.ExpectsHardwareWarps = true;
  }
  return Given;
}

} // namespace hipshift

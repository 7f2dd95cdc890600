#include "Requirements.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

struct Library {
  StringRef Prefix; ///< of its headers and its names
  StringRef Name, StandsFor;
};

/// The first that fits counts.
constexpr Library Libraries[] = {
    {"hipblaslt", "hipBLASLt", "cuBLASLt"},
    {"hipblas", "hipBLAS", "cuBLAS"},
    {"hipcub", "hipCUB", "CUB"},
    {"hipfft", "hipFFT", "cuFFT"},
    {"hiprand", "hipRAND", "cuRAND"},
    {"hipsolver", "hipSOLVER", "cuSOLVER"},
    {"hipsparse", "hipSPARSE", "cuSPARSE"},
    {"hiprtc", "HIPRTC", "NVRTC"},
    {"hip/hiprtc", "HIPRTC", "NVRTC"},
    {"hip", "HIP", "the runtime and the driver"},
    {"miopen", "MIOpen", "cuDNN"},
    {"rccl", "RCCL", "NCCL"},
    {"rocblas", "rocBLAS", "cuBLAS"},
    {"rocfft", "rocFFT", "cuFFT"},
    {"rocprim", "rocPRIM", "CUB"},
    {"rocrand", "rocRAND", "cuRAND"},
    {"rocsolver", "rocSOLVER", "cuSOLVER"},
    {"rocsparse", "rocSPARSE", "cuSPARSE"},
    {"roct", "ROCTX", "NVTX"},
    {"rocwmma", "rocWMMA", "WMMA"},
    {"thrust/", "rocThrust", "Thrust"},
};

void noteLibrary(Context &File, StringRef Spelling) {
  const auto *Found = llvm::find_if(
      Libraries, [&](const Library &L) { return Spelling.starts_with_insensitive(L.Prefix); });
  if (Found != std::end(Libraries))
    File.require(Requirement::Kind::Library, Found->Name, Found->StandsFor);
}

} // namespace

void noteRelease(Context &File, const Mapping &Row) {
  if (Row.isPortable() && !Row.Rocm.empty() && Row.Rocm != checkedReleases().back())
    File.require(Requirement::Kind::Release, Row.Rocm, Row.Cuda);
}

void noteRequirements(Context &File) {
  const auto IsBuilt = [&](const Token &T) {
    return !File.main().isForNvidia(T) && !File.main().state(T).IsRuledOut;
  };
  if (File.options().Lang == Language::Cuda)
    noteLibrary(File, RuntimeHeader);
  for (const Include &I : File.source().includes()) {
    if (!IsBuilt(*I.Name) || File.main().findsProjectFile(I) || I.Line->isCondition())
      continue;
    if (const StringRef Header = File.main().portedHeader(I);
        isHipHeader(Header) || Header.starts_with("thrust/"))
      noteLibrary(File, Header);
    if (const Mapping *Row = File.main().toolkitHeader(I))
      noteRelease(File, *Row);
  }
  llvm::DenseSet<const Mapping *> Seen;
  for (const Token *T : File.source().tableNames()) {
    if (IsBuilt(*T) && !File.isDisowned(*T->Row) && !T->Row->isOnlyTested() &&
        !File.source().isSwitchedOff(T->Offset) && Seen.insert(T->Row).second) {
      noteLibrary(File, T->Row->Hip);
      noteRelease(File, *T->Row);
    }
  }
}

} // namespace hipshift

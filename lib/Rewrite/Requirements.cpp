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
    {"amd_smi", "AMD SMI", "NVML"},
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

void noteLibrary(ChangeBuilder &Out, StringRef Spelling) {
  const auto *Found = llvm::find_if(
      Libraries, [&](const Library &L) { return Spelling.starts_with_insensitive(L.Prefix); });
  if (Found != std::end(Libraries))
    Out.require(Requirement::Kind::Library, Found->Name, Found->StandsFor);
}

/// What `cuda::std::span` required still holds once it has become `std::span`, for a build file
/// that is ported later.
void noteStandard(const Context &Ctx, ChangeBuilder &Out) {
  for (const Token *Std : Ctx.source().uses("std")) {
    const Token &Name = Std->next().next();
    // These three are older, and need C++20 only in device code.
    if (!Std->next().is("::") || Name.isAny({"swap", "exchange", "invoke"}) || Name.inDirective() ||
        !Ctx.source().isUnconditional(Name.Branch))
      continue;
    if (const Mapping *Row = Ctx.tables().name(("cuda::std::" + Name.Text).str());
        Row && Row->traits().NeedsCxx20)
      return Out.require(Requirement::Kind::Flag, "-std=c++20", Row->Hip);
  }
}

} // namespace

void noteRelease(ChangeBuilder &Out, const Mapping &Row) {
  if (Row.isPortable() && !Row.Rocm.empty() && Row.Rocm != checkedReleases().back())
    Out.require(Requirement::Kind::Release, Row.Rocm, Row.Cuda);
}

void noteRequirements(const Context &Ctx, ChangeBuilder &Out) {
  const auto IsBuilt = [&](const Token &T) {
    return !Ctx.main().isForNvidia(T) && !Ctx.main().state(T).IsRuledOut;
  };
  if (Ctx.isHipFile())
    noteStandard(Ctx, Out);
  if (Ctx.options().Lang == Language::Cuda)
    noteLibrary(Out, RuntimeHeader);
  for (const Include &I : Ctx.source().includes()) {
    if (!IsBuilt(*I.Name) || Ctx.main().findsProjectFile(I) || I.Line->isCondition())
      continue;
    if (const StringRef Header = Ctx.main().portedHeader(I);
        isHipHeader(Header) || Header.starts_with("thrust/"))
      noteLibrary(Out, Header);
    if (const Mapping *Row = Ctx.main().toolkitHeader(I))
      noteRelease(Out, *Row);
  }
  llvm::DenseSet<const Mapping *> Seen;
  for (const Token *T : Ctx.source().tableNames()) {
    if (IsBuilt(*T) && !Ctx.isUserDefined(*T->Row) && !T->Row->isOnlyTested() &&
        !Ctx.source().isSwitchedOff(T->Offset) && Seen.insert(T->Row).second) {
      noteLibrary(Out, T->Row->Hip);
      noteRelease(Out, *T->Row);
    }
  }
}

} // namespace hipshift

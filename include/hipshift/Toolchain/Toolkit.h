// The CUDA toolkit's libraries, folders and programs, and what ROCm has in their place.

#ifndef HIPSHIFT_TOOLCHAIN_TOOLKIT_H
#define HIPSHIFT_TOOLCHAIN_TOOLKIT_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace hipshift {

struct RocmLibrary {
  StringRef File;    ///< as after -l
  StringRef Package; ///< CMake's; empty if there is none, and Target is then a variable
  StringRef Target;
};

struct LibraryPort {
  std::vector<RocmLibrary> Libraries; ///< none if nothing need be linked
  std::string Message;                ///< why there is no port
  /// NVIDIA's libraries that its CMake target links too.
  std::vector<StringRef> Transitive;
  StringRef Unported; ///< if there is no port, the name of the UnportedLibrary

  /// Adds the libraries of \p Other that are not here yet.
  void add(const LibraryPort &Other);
};

inline constexpr RocmLibrary RocmLibraries[] = {
#define ROCM_LIBRARY(File, Package, Target) {File, Package, Target},
#include "hipshift/Toolchain/Libraries.def"
};

/// \p File must be in the table.
constexpr RocmLibrary rocmLibrary(std::string_view File) {
  return *std::ranges::find(RocmLibraries, File,
                            [](const RocmLibrary &Row) { return std::string_view(Row.File); });
}

inline constexpr RocmLibrary HipRuntime = rocmLibrary("amdhip64");
inline constexpr RocmLibrary Roctx = rocmLibrary("roctx64");

/// Nothing unless \p Name, as after -l or CUDA::, is a library of NVIDIA's.
std::optional<LibraryPort> portLibrary(StringRef Name, bool Roc);

/// The library that `-lcublas`, `-l:libcublas.so` or `/usr/lib/libcublas.so.12` names, or nothing.
StringRef linkedName(StringRef Word);

/// A path into the toolkit, as part of a word.
struct ToolkitPath {
  enum class Kind : uint8_t { Root, Headers, Other, Compiler, Unknown };

  Kind What;
  StringRef Text;
  StringRef Below; ///< the same place under ROCm's root, such as "/lib"
};

/// \p RootReference gives the length of a reference to the toolkit's root with which its argument
/// starts, or 0.
std::optional<ToolkitPath> findToolkitPath(StringRef Word,
                                           llvm::function_ref<size_t(StringRef)> RootReference);
/// The finding for a path of the kind Unknown.
std::string whyNoPath(const ToolkitPath &Path);

/// Whether these are the headers of CUDA or of ROCm, which commands name but are not the project's.
bool isToolkitFolder(StringRef Folder);
bool isRocmFolder(StringRef Folder);
/// Likewise for the headers of an installed PyTorch, which has two folders of them.
bool isTorchFolder(StringRef Folder);

/// The variables that usually hold the toolkit's root, with spaces between them.
inline constexpr StringRef UsualRootNames =
    "CUDA_PATH CUDA_HOME CUDA_ROOT CUDA_DIR CUDA_INSTALL_PATH CUDA_INSTALL_DIR "
    "CUDA_TOOLKIT CUDA_TOOLKIT_PATH CUDA_TOOLKIT_ROOT CUDA_TOOLKIT_ROOT_DIR CUDA_BASE "
    "CUDA_ROOT_DIR CUDADIR CUDAPATH CUDAHOME CUDAROOT CUDATOOLKIT_HOME "
    "CUDATOOLKIT_ROOT";
/// Whether \p Name is one of those, in any letter case.
bool isUsualRootName(StringRef Name);

bool isNvcc(StringRef Program);
/// The finding for another of NVIDIA's programs, or nothing.
std::string whyNoTool(StringRef Program);

} // namespace hipshift

#endif

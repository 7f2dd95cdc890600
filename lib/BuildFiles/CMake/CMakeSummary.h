// What the port of any file needs to know of one CMake file. It is made once, so that the work for
// a folder does not grow with the CMakeLists.txt above it.

#ifndef HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKESUMMARY_H
#define HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKESUMMARY_H

#include "CMake/CMakeSyntax.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::cmake {

/// The line with which a port lets CMake find ROCm's packages.
inline constexpr StringRef SearchPath =
    "list(APPEND CMAKE_PREFIX_PATH ${CMAKE_HIP_COMPILER_ROCM_ROOT} $ENV{ROCM_PATH} /opt/rocm)\n";

/// Whether the command turns on \p Language.
bool enables(const Command &C, StringRef Language);
/// `find_package(CUDAToolkit)` or `find_package(CUDA)`.
bool findsToolkit(const Command &C);
bool findsTorch(const Command &C);
/// The argument that names the variable which the command sets, or null.
const Argument *writtenVariable(const Command &C);

/// The value of a property such as CUDA_STANDARD, or 0 if it is not a number.
unsigned parseStandard(StringRef Value);

/// Its StringRefs point into the file's text.
struct Summary {
  explicit Summary(const Syntax &File);

  /// The functions and macros that it defines, and its libraries and folders.
  llvm::StringSet<> Commands, Targets;
  /// Every value that any branch gives each variable.
  llvm::StringMap<std::vector<StringRef>> Values;
  /// For each variable, those whose values refer to it.
  llvm::StringMap<std::vector<StringRef>> UsedBy;
  /// Names that a command which is not understood may set.
  llvm::StringSet<> MayBeSet;
  /// The variables used under a generator expression for CUDA, and those given as a list of
  /// options.
  llvm::StringSet<> UsedForCuda, UsedAsOptions;
  /// Those given to a command that links, those that follow -l, and those that follow `CUDA::`.
  llvm::StringSet<> UsedAsLibraries, UsedAsLibraryFiles, UsedInNames;
  /// The arguments of `include`, and the languages of `project` and `enable_language`.
  std::vector<StringRef> Includes, Languages;

  /// The default of each `option`.
  llvm::StringMap<StringRef> Options;

  /// The values that it gives CUDA_STANDARD and CXX_STANDARD, or their defaults.
  std::vector<StringRef> DeviceStandards, HostStandards;
  /// Its -std flags for nvcc alone, and the others.
  std::vector<StringRef> NvccStandardFlags, SharedStandardFlags;
  /// The standards that it sets for the whole folder, whatever the conditions, or 0.
  unsigned DeviceStandard = 0, HostStandard = 0;

  bool UsesBuildStep = false;   ///< `hipshift_target` and the like
  bool ChoosesVendor = false;   ///< it tests a switch such as USE_HIP
  bool BuildsForAmd = false;    ///< it names HIP's tools, language or targets
  bool UsesCuda = false;        ///< as a language, or by the toolkit's package or PyTorch's
  bool SetsUpGpu = false;       ///< likewise, or it enables HIP, or has been ported
  bool EnablesLanguage = false; ///< CUDA, or HIP in `project`
  bool FindsPackage = false;    ///< the toolkit's or HIP's
  bool RequiresGpu = false;     ///< whatever the conditions
  bool HasLiteralProject = false, MayAddLanguages = false;

private:
  void addFeatures(const Command &C);
  void addNames(const Command &C);
  void addFlags(const Command &C);
};

} // namespace hipshift::cmake

#endif

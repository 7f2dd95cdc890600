// A folder that stands in for the CUDA toolkit, and the settings that it stores.

#ifndef HIPSHIFT_LIB_PROJECT_EXEC_STANDINTOOLKIT_H
#define HIPSHIFT_LIB_PROJECT_EXEC_STANDINTOOLKIT_H

#include "hipshift/Core/Paths.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

inline constexpr StringRef ToolkitSettingsName = "hipshift-toolkit.json";
/// The variable in which `hipshift exec` names the folder that it set up.
inline constexpr StringRef ToolkitVariable = "HIPSHIFT_TOOLKIT";

struct StandInToolkit {
  std::string Folder; ///< resolved, and not stored
  /// How sources are ported. Its `Arch` holds the compiler's targets, and its `WorkerProgram` is
  /// the hipshift that the stand-ins run.
  SharedOptions Shared;
  std::string Compiler, Rocm, RocmLibraries;
  std::string Builtins; ///< the HIP compiler's library of built-in functions, if it has one
  bool Emulates = false;

  /// The CUDA release and the architecture that ported sources see.
  ClaimedCuda claim() const;
  std::string path(StringRef Name) const { return joinPath(Folder, Name); }
  /// Whether ROCm has the library that `-l` calls \p Name.
  bool hasRocmLibrary(StringRef Name) const;

  /// The text of the settings file.
  std::string encode() const;
  static Expected<StandInToolkit> read(StringRef Folder);
};

bool isStandInToolkit(StringRef Folder);

} // namespace hipshift

#endif

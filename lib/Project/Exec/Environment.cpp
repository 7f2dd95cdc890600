#include "Exec/Environment.h"

#include "Exec/BuildLog.h"
#include "Exec/Process.h"
#include "Exec/StandInPrograms.h"
#include "Exec/ToolkitFiles.h"
#include "Python/PythonScripts.h"

#include "hipshift/Toolchain/Toolkit.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

void prepend(StringRef Variable, StringRef Item, char Separator) {
  const std::string Old = environmentValue(Variable);
  setEnvironmentValue(Variable, Old.empty() ? Item.str() : Item.str() + Separator + Old);
}

/// A compiler that a variable names by its path would get past the stand-ins on the PATH. The
/// variable may also hold a launcher and flags, which stay.
Error redirectCompiler(const StandInToolkit &Kit, StringRef Variable) {
  const std::string Value = environmentValue(Variable);
  std::vector<std::string> Words;
  for (const StringRef Word : llvm::split(Value, ' ')) {
    std::string &New = Words.emplace_back(Word);
    if (!path::is_absolute(Word))
      continue;
    if (isNvcc(Word))
      New = Kit.path("bin/nvcc");
    else if (const auto Real = isHostCompilerName(baseName(Word))
                                   ? llvm::expectedToOptional(realCompiler(Word))
                                   : std::nullopt)
      if (Error Bad = standInFor(Kit, *Real).moveInto(New))
        return Bad;
  }
  if (!Value.empty())
    setEnvironmentValue(Variable, llvm::join(Words, " "));
  return Error::success();
}

} // namespace

Error enterToolkit(const StandInToolkit &Kit) {
  for (const StringRef Variable : {"CC", "CXX", "NVCC", "CUDACXX", "CUDA_NVCC_EXECUTABLE"})
    if (Error Bad = redirectCompiler(Kit, Variable))
      return Bad;
  for (const StringRef Variable : llvm::split(UsualRootNames, ' '))
    setEnvironmentValue(Variable, Kit.Folder);
  for (const StringRef Variable : {StringRef("CUDAToolkit_ROOT"), ToolkitVariable})
    setEnvironmentValue(Variable, Kit.Folder);
  prepend("PATH", Kit.path("bin"), ':');
  prepend("PYTHONPATH", Kit.path(ToolkitPythonFolder), ':');
  // For links by other compilers, such as Fortran's.
  prepend("LIBRARY_PATH", Kit.path("lib64"), ':');
  prepend("PKG_CONFIG_PATH", Kit.path("lib64/pkgconfig"), ':');
  const std::string Stopper = Kit.path(RealNvccStopper);
  prepend("NVCC_PREPEND_FLAGS",
          "-include " + (quotedForShell(Stopper) == Stopper && !StringRef(Stopper).contains(',')
                             ? Stopper
                             : '"' + Stopper + '"'),
          ' ');
  startBuild();
  return Error::success();
}

} // namespace hipshift

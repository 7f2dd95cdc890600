#include "Exec/ToolkitSetup.h"

#include "Build/CompileCheck.h"
#include "Build/MirrorPaths.h"
#include "Settings/Setup.h"

#include "hipshift/Toolchain/Toolkit.h"

namespace hipshift {
namespace {

/// AMD's packages use lib, Fedora's lib64, and Debian's a folder for the architecture under lib.
std::string libraryFolder(StringRef Rocm) {
  std::vector<std::string> Folders = {joinPath(Rocm, "lib64"), joinPath(Rocm, "lib")};
  std::error_code Code;
  for (fs::directory_iterator It(Folders.back(), Code), End; !Code && It != End; It.increment(Code))
    if (StringRef(It->path()).ends_with("-linux-gnu"))
      Folders.push_back(It->path());
  for (const std::string &Folder : Folders)
    if (fs::exists(joinPath(Folder, fmt::format("lib{}.so", HipRuntime.File))))
      return Folder;
  return "";
}

/// A build's commands run in other folders.
void makePathsAbsolute(SharedOptions &Shared) {
  for (std::string *Path : {&Shared.ConfigFile, &Shared.Flags.Baseline})
    if (!Path->empty())
      *Path = resolve(*Path);
  for (std::string &Path : Shared.Flags.Mappings)
    Path = resolve(Path);
}

} // namespace

Expected<StandInToolkit> planToolkit(const SharedOptions &Shared, StringRef NamedCompiler,
                                     std::vector<std::string> &Notes) {
  const std::string Here = resolve(".");
  std::unique_ptr<Setup> Settings;
  if (Error Bad = Setup::create(Shared, {}, {Here}, Here, Notes).moveInto(Settings))
    return Bad;
  const FolderSetup *Around = nullptr;
  if (Error Bad = Settings->forFolder(Here).moveInto(Around))
    return Bad;

  if (const std::string &Named = Shared.Flags.RocmPath;
      !Named.empty() && !isRocmFolder(joinPath(Named, "include")))
    return failure("{}: there is no ROCm here, as it has no include/hip/hip_version.h", Named);
  HipCompiler Compiler;
  if (Error Bad = findCompiler(Shared, NamedCompiler, *Around, "a build").moveInto(Compiler))
    return Bad;
  StandInToolkit Kit{"", Shared, absolutePath(Compiler.Program), Compiler.Rocm};
  if (Kit.Rocm.empty() || (Kit.RocmLibraries = libraryFolder(Kit.Rocm)).empty())
    return failure(
        "{}: ROCm's headers and lib{}.so are not beside it; install libamdhip64-dev on "
        "Debian and Ubuntu, or AMD's rocm-hip-sdk, or give their folder with --rocm-path",
        Compiler.Program, HipRuntime.File);

  std::vector<std::string> &Targets = Kit.Shared.Flags.Arch = Settings->targets(*Around);
  if (Targets.empty() && (Targets = Compiler.installedGpus()).empty())
    return failure("no AMD GPU was found on this machine; name the GPUs to build for with --arch, "
                   "as in '--arch rx7900xtx' or '--arch gfx90a'");

  // The project's settings are read again for each source, but these also shape the folder.
  Kit.Shared.Flags.Miopen = Around->Rows->choice().Miopen;
  for (const auto Key : {&hipshift::Settings::ComputeCapability, &hipshift::Settings::CudaVersion})
    if ((Shared.Flags.*Key).empty() && Around->File)
      Kit.Shared.Flags.*Key = Around->File->Values.*Key;
  makePathsAbsolute(Kit.Shared);
  return Kit;
}

Error probeCompiler(StandInToolkit &Kit) {
  // Running the compiler twice takes longer than many a build has to spare.
  if (const auto Stored = llvm::expectedToOptional(StandInToolkit::read(Kit.Folder))) {
    Kit.Builtins = Stored->Builtins;
    if (Stored->encode() == Kit.encode() && fs::exists(Kit.Builtins))
      return Error::success();
  }
  const HipCompiler Compiler{Kit.Compiler, Kit.Rocm};
  if (Error Bad = checkCompiler(Compiler, Kit.Shared.Flags.Arch))
    return Bad;
  Kit.Builtins = Compiler.fileNamedBy({"--rtlib=compiler-rt", "-print-libgcc-file-name"});
  return Error::success();
}

} // namespace hipshift

#include "Exec/ToolkitFiles.h"

#include "Build/MirrorUpdate.h"
#include "Exec/Probes.h"
#include "Exec/StandInPrograms.h"
#include "Files.h"
#include "Python/PythonScripts.h"

#include "hipshift/Mappings/Mappings.h"
#include "hipshift/Rewrite/SupportHeaders.h"
#include "hipshift/Toolchain/Toolkit.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

/// By their paths under the toolkit.
using FileTexts = std::map<std::string, std::string>;

/// The first line of each header and library, by which an obsolete one is known as ours.
constexpr StringRef Banner = "/* hipshift made this file, to stand in for one of CUDA's. */\n";
constexpr StringRef PackageBanner = "# hipshift made this file, to stand in for one of CUDA's.\n";

/// The names after `-l`, as NVIDIA spells them.
constexpr StringRef SharedLibraries = "cudart cuda nvrtc nvrtc-builtins cublas cublasLt cufft "
                                      "cufftw curand cusolver cusparse cudnn nccl nvToolsExt "
                                      "nvidia-ml";
constexpr StringRef StaticLibraries =
    "cudart_static cudadevrt culibos nvrtc_static nvrtc-builtins_static cublas_static "
    "cublasLt_static cufft_static cufft_static_nocallback cufftw_static curand_static "
    "cusolver_static cusolver_lapack_static cusolver_metis_static cusparse_static nccl_static";

/// The versions that ROCm's header defines under NVIDIA's names, which ported sources see as well.
std::string inheritedVersions(const StandInToolkit &Kit, StringRef Header) {
  std::string Lines;
  const auto Bytes =
      llvm::expectedToOptional(readFile(joinPath(Kit.Rocm, "include/" + Header.str())));
  for (StringRef Line : llvm::split(Bytes ? (*Bytes)->getBuffer() : "", '\n'))
    if (Line.consume_front("#define ") &&
        isOneOf(Line.split(' ').first,
                "NCCL_MAJOR NCCL_MINOR NCCL_PATCH NCCL_VERSION_CODE THRUST_VERSION"))
      Lines += fmt::format("#define {}\n", Line);
  return Lines;
}

/// Builds read version numbers from the text of a header, so it has those too.
std::string headerText(StringRef Name, StringRef Versions) {
  return fmt::format(
      "{}#error \"hipshift did not port the file that includes <{}>, as the build ran the compiler "
      "by its path, or the include is in a system header. Run the build under 'hipshift exec', "
      "and name the compiler without a folder, as in 'make CC=gcc CXX=g++'.\"\n{}",
      Banner, Name, Versions);
}

void addHeaders(const StandInToolkit &Kit, FileTexts &Files) {
  std::map<StringRef, std::set<std::string>> Versions;
  for (const Mapping &Row : allMappings()) {
    if (!Row.traits().Level || Row.Cuda.starts_with("_"))
      continue;
    // These two are in the table of the compiler's macros.
    const StringRef Header = Row.Cuda == "CUDA_VERSION" ? "cuda.h" : "cuda_runtime_api.h";
    Versions[Row.Cuda.starts_with("CUDA") ? findHeader(Header)->Library : Row.Library].insert(
        fmt::format("#define {} {}\n", Row.Cuda, Kit.claim().levelOf(Row).value_or(0)));
  }
  for (const Mapping &Row : allMappings()) {
    if (Row.Kind != NameKind::Header || !Row.isPortable() ||
        (isHipHeader(Row.Hip) && !fs::exists(joinPath(Kit.Rocm, "include/" + Row.Hip.str()))))
      continue;
    Files["include/" + Row.Cuda.str()] =
        headerText(Row.Cuda, Row.Cuda == "nccl.h" ? inheritedVersions(Kit, Row.Hip)
                                                  : llvm::join(Versions[Row.Library], ""));
  }
  constexpr StringRef Thrust = "thrust/version.h";
  if (const std::string Version = inheritedVersions(Kit, Thrust); !Version.empty())
    Files["include/" + Thrust.str()] = headerText(Thrust, Version);
}

/// Each library is a linker script, so it also serves a link that no stand-in sees.
void addLibrary(const StandInToolkit &Kit, StringRef Name, StringRef Suffix, FileTexts &Files) {
  const std::optional<LibraryPort> Port = portLibrary(Name, Kit.Shared.Flags.Roc);
  if (!Port)
    return;
  std::string Text = Banner.str();
  for (const RocmLibrary &Library : Port->Libraries) {
    if (!Kit.hasRocmLibrary(Library.File))
      return;
    Text += fmt::format("INPUT(\"{}/lib{}.so\")\n", Kit.RocmLibraries, Library.File);
  }
  Files[fmt::format("lib64/lib{}{}", Name, Suffix)] = Port->Libraries.empty() ? "!<arch>\n" : Text;
}

/// CUDA's packages for pkg-config have its release in their names, and Debian's have none.
void addPkgConfigPackages(const ClaimedCuda &Cuda, FileTexts &Files) {
  const std::string Release = fmt::format("{}.{}", Cuda.majorVersion(), Cuda.minorVersion());
  for (const StringRef Name : llvm::split(SharedLibraries, ' ')) {
    if (!Files.contains(fmt::format("lib64/lib{}.so", Name)))
      continue;
    for (const std::string &Package : {Name.str(), fmt::format("{}-{}", Name, Release)})
      Files[fmt::format("lib64/pkgconfig/{}.pc", Package)] =
          fmt::format("{2}Name: {0}\nDescription: ROCm's counterpart of {0}\nVersion: {1}\n"
                      "Cflags: -I${{pcfiledir}}/../../include\nLibs: -L${{pcfiledir}}/.. -l{0}\n",
                      Name, Release, PackageBanner);
  }
}

/// CUDA has a CMake package for each of its template libraries. ROCm's are found with no flags, so
/// their targets are empty.
void addCMakePackages(FileTexts &Files) {
  constexpr StringRef Targets =
      R"(foreach(library IN ITEMS Thrust::Thrust CUB::CUB libcudacxx::libcudacxx CCCL::CCCL CCCL::Thrust CCCL::CUB CCCL::libcudacxx)
  if(NOT TARGET ${library})
    add_library(${library} INTERFACE IMPORTED GLOBAL)
  endif()
endforeach()
function(thrust_create_target name)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
  endif()
endfunction()
)";
  const int64_t Version = findName("CUB_VERSION")->traits().Level.value_or(0);
  for (const StringRef Name : {"thrust", "cub", "libcudacxx", "cccl"}) {
    const std::string Stem = fmt::format("lib64/cmake/{0}/{0}-config", Name);
    Files[Stem + ".cmake"] = Targets;
    Files[Stem + "-version.cmake"] =
        fmt::format("set(PACKAGE_VERSION {}.{}.{})\n"
                    "if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)\n"
                    "  set(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n",
                    Version / 100000, Version / 100 % 1000, Version % 100);
  }
}

FileTexts toolkitFiles(const StandInToolkit &Kit) {
  FileTexts Files;
  addHeaders(Kit, Files);
  addCMakePackages(Files);
  for (const StringRef Name : llvm::split(SharedLibraries, ' '))
    addLibrary(Kit, Name, ".so", Files);
  for (const StringRef Name : llvm::split(StaticLibraries, ' '))
    addLibrary(Kit, Name, ".a", Files);
  addPkgConfigPackages(Kit.claim(), Files);
  for (const std::string Stub : {"libcuda.so", "libnvidia-ml.so"})
    if (const auto Library = Files.find("lib64/" + Stub); Library != Files.end())
      Files["lib64/stubs/" + Stub] = Library->second;

  const std::string Version = Kit.claim().release();
  Files["version.txt"] = fmt::format("CUDA Version {}\n", Version);
  Files["version.json"] =
      fmt::format(R"({{"cuda": {{"name": "hipshift", "version": "{}"}}}})", Version) + "\n";
  // CMake knows a toolkit's root by this folder.
  Files["nvvm/libdevice/README"] = "ROCm has the libraries of device code.\n";
  Files[joinPath(ToolkitPythonFolder, StartupModuleName)] = startupModuleText();
  Files[ProbeHeader.str()] = probeHeaderText(Kit.claim());
  Files[RealNvccStopper.str()] =
      fmt::format("#error \"Under 'hipshift exec', the build has run the nvcc of a real CUDA "
                  "toolkit, which makes no code for AMD GPUs; {}\"\n",
                  RealNvccAdvice);
  for (const StringRef Name : supportHeaderNames())
    Files[joinPath(ToolkitSupportFolder, Name)] = stampedSupportHeader(Name, Kit.claim());
  return Files;
}

/// A library that ROCm no longer has must not be found.
Error removeObsolete(const StandInToolkit &Kit, const FileTexts &Files) {
  std::vector<std::string> Paths;
  std::error_code Code;
  for (const StringRef Folder : {"include", "lib64"})
    for (fs::recursive_directory_iterator It(Kit.path(Folder), Code, /*follow_symlinks=*/false),
         End;
         !Code && It != End; It.increment(Code))
      if (It->type() == fs::file_type::regular_file &&
          !Files.contains(relativeTo(It->path(), Kit.Folder)))
        Paths.push_back(It->path());
  for (const std::string &Path : Paths)
    if (const auto Bytes = llvm::expectedToOptional(readFile(Path));
        Bytes && ((*Bytes)->getBuffer().starts_with(Banner) ||
                  (*Bytes)->getBuffer().starts_with(PackageBanner)))
      if (Error Bad = removeFile(Path))
        return Bad;
  return Error::success();
}

Error updateFile(StringRef Path, StringRef Text) {
  return hasContent(Path, Text) ? Error::success() : writeFile(Path, Text);
}

} // namespace

Error checkReplaceable(StringRef Folder) {
  const std::string Nvcc = joinPath(Folder, "bin/nvcc");
  if (fs::exists(Nvcc) ? !isStandInProgram(Nvcc)
                       : !isStandInToolkit(Folder) && isToolkitFolder(joinPath(Folder, "include")))
    return failure("{}: it holds a real CUDA toolkit, which hipshift never writes over; choose "
                   "another folder",
                   displayPath(Folder));
  std::error_code Code;
  if (!isStandInToolkit(Folder) &&
      fs::directory_iterator(Folder, Code) != fs::directory_iterator() && !Code)
    return failure(
        "{}: it is not empty, and is not a toolkit that hipshift made; choose a new folder",
        displayPath(Folder));
  return checkWritableFolder(Folder);
}

Error writeToolkit(const StandInToolkit &Kit) {
  // This comes first, so that a folder which is half written is known as ours.
  if (Error Bad = updateFile(Kit.path(ToolkitSettingsName), Kit.encode()))
    return Bad;
  std::unique_ptr<FolderLock> Lock;
  if (Error Bad = FolderLock::take(Kit.Folder).moveInto(Lock))
    return Bad;
  const FileTexts Files = toolkitFiles(Kit);
  for (const auto &[Name, Text] : Files)
    if (Error Bad = updateFile(Kit.path(Name), Text))
      return Bad;
  if (Error Bad = removeObsolete(Kit, Files))
    return Bad;
  if (Error Bad =
          fs::exists(Kit.path("lib")) ? Error::success() : writeLink(Kit.path("lib"), "lib64"))
    return Bad;
  return writeStandInPrograms(Kit);
}

} // namespace hipshift

#include "OtherBuild.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/StringSwitch.h"

namespace hipshift {
namespace {

struct BuildSystem {
  StringRef Name;
  /// The words, in lower case, by which a file of this system asks for CUDA's toolkit.
  StringRef CudaWords;
};

BuildSystem systemOf(StringRef FileName) {
  const bool IsScript =
      FileName.ends_with(".sh") &&
      (FileName.starts_with("build") || FileName.starts_with("compile") || FileName == "make.sh");
  if (IsScript)
    return {"shell scripts", "nvcc"};
  const BuildSystem Autoconf{"Autoconf's files", "nvcc lcudart cudart ax_check_cuda"};
  const BuildSystem SCons{"SCons's files", "nvcc cudart"};
  return llvm::StringSwitch<BuildSystem>(FileName)
      .Case("meson.build", {"Meson's files", "cuda nvcc"})
      .Case("configure.ac", Autoconf)
      .Case("configure.in", Autoconf)
      .Case("SConstruct", SCons)
      .Case("SConscript", SCons)
      .Case("setup.py", {"Python's setup scripts", "nvcc cudart"})
      .Case("build.rs", {"Cargo's build scripts", "nvcc cudart"})
      .Case("xmake.lua", {"Xmake's files", "cu add_cugencodes"})
      .Case("BUILD.bazel", {"Bazel's files", "cuda_library cuda_binary"})
      .EndsWithLower(".vcxproj", {"Visual Studio's projects", "cudacompile"})
      .Default({});
}

constexpr StringRef PortedNames = "CMakeLists.txt Makefile makefile GNUmakefile";

/// Whether CMake or Make, whose files are ported, can build this folder too.
bool hasPortedBuild(const BuildJob &Job) {
  for (StringRef Folder = Job.folder(); !Folder.empty(); Folder = path::parent_path(Folder))
    for (const StringRef Name : llvm::split(PortedNames, ' '))
      if (Job.Tree.has(joinPath(Folder, Name)))
        return true;
  return false;
}

/// Whether the project has such a build anywhere. A script is then more likely its helper.
bool hasPortedBuildAnywhere(const BuildJob &Job) {
  for (StringRef Folder = Job.folder(); !Folder.empty(); Folder = path::parent_path(Folder))
    for (const StringRef Path : Job.Tree.filesUnder(Folder))
      if (isOneOf(path::filename(Path), PortedNames))
        return true;
  return false;
}

StringRef codeOf(StringRef Line) { return Line.split('#').first; }

} // namespace

bool isOtherBuildFile(StringRef FileName) { return !systemOf(FileName).Name.empty(); }

std::vector<std::pair<size_t, size_t>> otherBuildComments(StringRef Text) {
  std::vector<std::pair<size_t, size_t>> Spans;
  for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos; At = Spans.back().second)
    Spans.emplace_back(At, lineEnd(Text, At));
  return Spans;
}

void reportOtherBuild(BuildJob &Job) {
  const BuildSystem System = systemOf(path::filename(Job.Options.Path));
  StringRef First;
  for (const StringRef Line : llvm::split(Job.Edits.text(), '\n')) {
    for (const StringRef Word : identifiersIn(codeOf(Line))) {
      const std::string Lower = Word.lower();
      if (isOneOf(Lower, "hip hipcc hipshift rocm rocm_path") || selectsHandPort(Word))
        return;
      if (First.empty() && isOneOf(Lower, System.CudaWords))
        First = Word;
    }
  }
  if (First.empty())
    return;
  const std::string Cause =
      fmt::format("this build needs the CUDA toolkit, and {} are not ported", System.Name);
  const bool IsScript = StringRef(Job.Options.Path).ends_with(".sh");
  if (!(IsScript ? hasPortedBuildAnywhere : hasPortedBuild)(Job))
    Job.error(First,
              Cause +
                  "; change it to compile with hipcc, or build the original under 'hipshift exec'");
  else if (!path::extension(Job.Options.Path).equals_insensitive(".vcxproj"))
    Job.warn(First, Cause + "; build the port with CMake or Make");
}

} // namespace hipshift

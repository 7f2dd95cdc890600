// CMake, Make and Python text in, edits and findings out. Nothing here touches a file.

#ifndef HIPSHIFT_BUILDFILES_BUILDFILE_H
#define HIPSHIFT_BUILDFILES_BUILDFILE_H

#include "hipshift/Core/Finding.h"
#include "hipshift/Mappings/ClaimedCuda.h"

#include <memory>
#include <optional>
#include <set>

namespace hipshift {

/// What a ported source and its headers require of the build.
struct SourceNeeds {
  bool UsesGpu = false; ///< it includes a header of CUDA or of ROCm
  bool IsCuda = false;  ///< one of CUDA's, so it is yet to be ported
  bool UsesRoctx = false, UsesBfloat16 = false;
  /// The host copies to or from a static variable of the device.
  bool CopiesStaticSymbol = false;
  unsigned Standard = 0;       ///< the oldest C++ that will do, such as 17; 0 for any
  std::set<std::string> Flags; ///< for the HIP compiler
  /// The macros that select the project's own code for AMD, such as USE_HIP, and those of that kind
  /// that it defines itself.
  std::set<std::string> TestedSwitches, DefinedSwitches;
  std::set<std::string> UnportedLibraries;
  std::set<std::string> UnfitGpus; ///< those for which it does not compile
  /// It calls a template that HIP lacks when each thread has its own default stream.
  bool NeedsLegacyStream = false;
  bool IncludesTorch = false;

  void add(const SourceNeeds &Other);
  /// The macros that the build must define.
  std::vector<std::string> macros() const;
};

struct BuildText {
  StringRef Path, Text;
};

/// The project around a build file. Paths are absolute, and have no `..`.
class BuildTree {
public:
  virtual ~BuildTree() = default;

  /// Nothing if the project has no such file. The text lives as long as the tree.
  virtual std::optional<StringRef> read(StringRef Path) = 0;
  /// Whether the project has such a file.
  virtual bool has(StringRef Path) = 0;
  /// The sources and build files at any depth, sorted. The listing lives as long as the tree.
  virtual ArrayRef<std::string> filesUnder(StringRef Folder) = 0;
  /// What readMakefiles() gives for \p Folder, kept as long as the tree.
  virtual ArrayRef<BuildText> makefilesUnder(StringRef Folder) = 0;
  virtual SourceNeeds needs(StringRef Source) = 0;
  /// Whether the port leaves this source out.
  virtual bool isExcluded(StringRef Source) = 0;

  // Only the port of a Python script asks for these two.
  /// The syntax tree of \p Script, in the form that Python/PythonSyntax.h reads.
  virtual Expected<std::string> listPythonSyntax(StringRef Script);
  /// The port of a source that has no file, with its support headers written into it.
  virtual Expected<Changes> portSource(StringRef Text, bool IsCuda);
};

/// The Makefiles at any depth that `make` may be run on, as opposed to those that are only
/// included.
std::vector<BuildText> readMakefiles(BuildTree &Tree, StringRef Folder);

struct BuildOptions {
  std::string Path;
  /// What replaces the suffix of `.cu` files, such as "hip", or nothing.
  std::string Extension;
  /// The GPUs to build for unless the build's user says otherwise. Empty for the default ones.
  std::vector<std::string> Targets;
  /// Whether the sources call the roc libraries, such as rocBLAS, directly.
  bool Roc = false;
  ClaimedCuda Claim;
};

struct PortedBuild {
  Changes Change;
  /// The sources that the ported build compiles with the standard and the flags that they need.
  std::set<std::string> SatisfiedSources;
};

bool isBuildFile(StringRef FileName);
/// A Python script of any name is a build file too if it builds a PyTorch extension.
bool isExtensionScript(StringRef FileName, StringRef Text);

/// Lets the ports of many files share their work on the files above them. Any thread may use it,
/// for as long as the texts and listings of the trees live.
struct BuildFileCache;
std::shared_ptr<BuildFileCache> makeBuildFileCache();

PortedBuild portBuildFile(StringRef Text, const BuildOptions &Options, BuildTree &Tree,
                          BuildFileCache &Cache);

/// Where each comment begins and ends, in file order.
std::vector<std::pair<size_t, size_t>> buildFileComments(StringRef FileName, StringRef Text);

} // namespace hipshift

#endif

// Ports a CMake file. Each group of the porter's functions is in the file named above it.

#ifndef HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPORT_H
#define HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPORT_H

#include "CMake/CMakeProject.h"

#include "hipshift/Toolchain/Toolkit.h"

namespace hipshift::cmake {

void port(BuildJob &Job);

inline constexpr StringRef PlatformMacro = "add_compile_definitions(__HIP_PLATFORM_AMD__)\n";
inline constexpr StringRef SearchPath =
    "list(APPEND CMAKE_PREFIX_PATH ${CMAKE_HIP_COMPILER_ROCM_ROOT} $ENV{ROCM_PATH} /opt/rocm)\n";

/// \p Flags as options of the HIP compiler alone.
inline std::string forHip(StringRef Flags) {
  return Flags.contains(' ') || Flags.contains('$')
             ? fmt::format("\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:{}>\"", Flags)
             : fmt::format("$<$<COMPILE_LANGUAGE:HIP>:{}>", Flags);
}

/// The command that makes \p Library's target known.
std::string findLibrary(const RocmLibrary &Library, bool IsOptional);
/// \p Lines inside an `if`, or nothing for none.
std::string under(StringRef Condition, StringRef Lines);

class Porter {
public:
  Porter(BuildJob &Job, const Project &Around);
  void run();

private:
  /// How the flags that replace one are to be divided.
  enum class Layout : uint8_t {
    String,  ///< by spaces, in one argument
    List,    ///< an argument or a list element each
    Options, ///< likewise, but CMake drops repeats, so a flag and its value are one `SHELL:`
             ///< element
  };

  // CMakePort.cpp
  void portCommand(const Command &C);
  bool isObsolete(const Command &C) const;
  bool hasNoEffect(const Command &C) const;
  void remove(const Command &C);
  void removeEmptyConditions();

  /// Puts \p Lines before the command, unless they have already run by then.
  void provide(const Command &C, StringRef Lines);
  bool isProvided(const Command &C, StringRef Lines) const;
  void markProvided(const Command &C, StringRef Lines);

  // CMakeSetup.cpp
  void portLanguages(const Command &C);
  void portToolkitPackage(const Command &C);
  void reportOtherPackage(const Command &C);
  std::string defaultArchitectures() const;
  std::string enableLanguage() const;

  void needLibrary(const Command &C, const RocmLibrary &Library, bool ToolkitWasNeeded = true);
  void needRoot(const Command &C);

  // CMakeNames.cpp
  void portNames(const Command &C);
  void portName(const Command &C, const Argument &In, StringRef Name);
  bool portLibrary(const Command &C, StringRef Place, StringRef Name, StringRef Prefix,
                   bool AsFile);
  void portVersion(const Command &C, StringRef Name);
  void portPathsAndLibraries(const Command &C);
  void defineWhereHeadersGo(const Command &C);

  // CMakeFlags.cpp
  void portFlags(const Command &C);
  void portFlagWords(const Command &C, ArrayRef<Argument> Arguments, FlagConsumer Consumer,
                     Layout How);
  void removeEmptied(const Command &C, ArrayRef<Argument> Arguments);
  void portFlagVariable(const Command &C, const Argument &Name);
  void portProperties(const Command &C);
  void portCustomCommand(const Command &C);
  unsigned folderStandard();

  // CMakeTargets.cpp
  void portSources(const Command &C);
  void markAsHip(const Command &C, ArrayRef<Argument> Sources, StringRef Target);
  void serveSources(const Command &C, ArrayRef<Argument> Sources, bool HasRuntime);
  std::string link(StringRef Target, StringRef Library) const;
  bool fileMentions(StringRef Parts) const;
  bool hasCudaSources() const;
  bool givesHostHeaders(StringRef Target) const;
  std::vector<std::string> sourcesIn(StringRef Text);
  bool hasOneDeviceUnit(StringRef Target) const;
  std::vector<std::string> sourcesOfTarget(StringRef Target);
  void makeRelocatable(StringRef Target, StringRef Value);

  // CMakeFindCuda.cpp
  void portFindCudaCommand(const Command &C);
  void portFindCudaTarget(const Command &C);

  BuildJob &Job;
  Editor &Edits;
  const Project &Around;
  const Syntax &File;
  /// For each block, the first command at which the lines have run.
  llvm::StringMap<std::map<size_t, size_t>> Provided;
  /// The commands of this file, by their first argument.
  llvm::StringMap<std::vector<const Command *>> ByTarget;
  llvm::StringSet<> HaveLanguage;
  std::vector<bool> IsRemoved;
  std::optional<unsigned> Standard;
  unsigned LowestStandard = 17;
  bool HasLanguage, HasToolkit, IsCudaProject;
  bool AddsFolders = false;
  /// Whether the project names its languages plainly, and in one place.
  bool HasFixedLanguages;
  const Command *FirstProject = nullptr;
  mutable std::optional<bool> HasCudaSources;
  Memo<bool> Mentions;
  // By target.
  Memo<bool> IsMadeHere, GivesHostHeaders, HasOneDeviceUnit;
  Memo<std::optional<bool>> LinksWithKeyword;
  Memo<std::string> RelocationFault;
  /// The variable that tells whether the GPU is used, in a project that also builds without it.
  StringRef Guard;

  // About the command at hand.
  std::string After;
  bool NamesHeaders = false;
  bool SetsLanguages = false, TestsLanguage = false;
};

} // namespace hipshift::cmake

#endif

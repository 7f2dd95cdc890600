// Ports a CMake file. Each group of Porter's functions is defined in the file named above it.

#ifndef HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPORT_H
#define HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPORT_H

#include "CMake/CMakeProject.h"

#include "hipshift/Toolchain/Toolkit.h"

namespace hipshift::cmake {

void port(BuildJob &Job);

inline constexpr StringRef PlatformMacro = "add_compile_definitions(__HIP_PLATFORM_AMD__)\n";

/// Clang's OpenMP runtime also serves GCC's code, and must come before GCC's.
inline constexpr StringRef LinkOpenMp = "\"$<$<LINK_LANGUAGE:HIP>:SHELL:-fopenmp -lomp>\"";
/// Stands for CMAKE_CUDA_ARCHITECTURES where a number is needed.
inline constexpr StringRef Capability = "PORTED_COMPUTE_CAPABILITY";

/// \p Flags as options of the HIP compiler alone.
inline std::string forHip(StringRef Flags) {
  return Flags.contains(' ') || Flags.contains('$')
             ? fmt::format("\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:{}>\"", Flags)
             : fmt::format("$<$<COMPILE_LANGUAGE:HIP>:{}>", Flags);
}

bool isOpenMp(StringRef Flags);
bool isNamedForNvccFlags(StringRef Variable);
/// Which compiler gets a flag under the condition of a generator expression.
FlagConsumer consumerUnder(Condition Enclosing, FlagConsumer Otherwise);

/// The command that imports \p Library's target.
std::string findLibrary(const RocmLibrary &Library, bool IsOptional);
/// \p Lines inside an `if`, or nothing for none.
std::string insideIf(StringRef Condition, StringRef Lines);

class Porter {
public:
  Porter(BuildJob &Job, const Project &Context);
  void run();

private:
  /// How to separate the flags when several replace one.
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
  void removeEmptyBlocks();

  /// Inserts \p Lines before the command, unless an earlier insertion has run them by then.
  void runBefore(const Command &C, StringRef Lines);
  bool hasRunBefore(const Command &C, StringRef Lines) const;
  void markAsRun(const Command &C, StringRef Lines);

  // CMakeSetup.cpp
  void portLanguages(const Command &C);
  void portToolkitPackage(const Command &C);
  void reportOtherPackage(const Command &C);
  std::string defaultArchitectures(const Command &C);
  std::string enableLanguage(const Command &C);

  void needLibrary(const Command &C, const RocmLibrary &Library, bool ToolkitWasNeeded = true);
  void needRoot(const Command &C);

  // CMakeNames.cpp
  void portNames(const Command &C);
  void portName(const Command &C, const Argument &In, StringRef Name);
  bool portLibrary(const Command &C, StringRef Place, StringRef Name, StringRef Prefix,
                   bool AsFile);
  void portComputedLibrary(const Command &C, StringRef Place, StringRef Name);
  void portOpenCl(const Command &C, StringRef Place);
  void portVersion(const Command &C, StringRef Name);
  void portCudnnHeader(const Command &C);
  void portPathsAndLibraries(const Command &C);
  void definePlatformMacro(const Command &C);

  // CMakeFlags.cpp
  void portFlags(const Command &C);
  void portFlagWords(const Command &C, ArrayRef<Argument> Arguments, FlagConsumer Consumer,
                     Layout How);
  void removeEmptyArguments(const Command &C, ArrayRef<Argument> Arguments);
  void portFlagVariable(const Command &C, const Argument &Name);
  void portProperties(const Command &C);
  void portCustomCommand(const Command &C);
  std::string compilerCommand(const Command &C);
  unsigned folderStandard();

  // CMakeHostFlags.cpp
  void portHostFlags(const Command &C);
  static std::string commandFor(const Command &C, StringRef Step, StringRef Options);
  void removeFlag(const Command &C, const Word &Flag);
  void keepFromHip(const Command &C, const Word &Flag);
  void filterForHip(const Command &C, const Word &List);
  void addLinkOptions(const Command &C);
  void portOpenMpName(const Command &C, StringRef Name);
  std::string translateHostFlags(StringRef From, StringRef To, StringRef At);

  // CMakeTargets.cpp
  void portSources(const Command &C);
  void markAsHip(const Command &C, ArrayRef<Argument> Sources, StringRef Target);
  void addSourceRequirements(const Command &C, ArrayRef<Argument> Sources, bool HasRuntime);
  std::string raiseStandard(StringRef Target, StringRef Language, unsigned Needed) const;
  std::string link(StringRef Target, StringRef Library) const;
  bool fileMentions(StringRef Parts) const;
  bool hasCudaSources() const;
  bool getsToolkitHeaders(StringRef Target) const;
  std::vector<Source> sourcesIn(StringRef Text);
  bool hasOneDeviceSource(StringRef Target) const;
  std::vector<Source> sourcesOfTarget(StringRef Target);
  void makeRelocatable(StringRef Target, StringRef Value);

  // CMakeTorch.cpp
  void portTorchPackage(const Command &C);
  void portTorchLibraries(const Command &C);

  // CMakeFindCuda.cpp
  void portFindCudaCommand(const Command &C);
  void portFindCudaSearch(const Command &C);
  void portFindCudaTarget(const Command &C);
  void portCodeObjects(const Command &C, StringRef Format);
  std::string findCudaOptions(const Command &C, bool MakesObjects);

  BuildJob &Job;
  Editor &Edits;
  const Project &Context;
  const Syntax &File;
  /// For each inserted text and block, the index of the first command that follows it.
  llvm::StringMap<std::map<size_t, size_t>> FirstRun;
  /// The commands of this file, by their first argument.
  llvm::StringMap<std::vector<const Command *>> ByTarget;
  llvm::StringSet<> HaveLanguage;
  /// Those that the -std flags for all compilers may give, and those for nvcc alone.
  std::set<unsigned> SharedStandards, NvccStandards;
  std::vector<bool> IsRemoved;
  /// Those that compute with the numbers of CMAKE_CUDA_ARCHITECTURES.
  std::vector<const Command *> ReadArchitectures;
  std::optional<unsigned> Standard;
  std::string Gpus;             ///< those of the build, once a command has needed them
  unsigned CompileCommands = 0; ///< FindCUDA numbers the outputs of its `cuda_compile` commands
  bool HasLanguage, HasToolkit, IsCudaProject;
  bool AddsFolders = false;
  /// Whether the project names its languages literally, and only in `project`.
  bool HasFixedLanguages;
  const Command *FirstProject = nullptr;
  Memoizer<bool> Mentions, HasCudaSources;
  // By target.
  Memoizer<bool> IsDefinedHere, GetsToolkitHeaders, HasOneDeviceSource;
  Memoizer<std::optional<bool>> LinksWithKeyword;
  Memoizer<std::string> RelocationWarning;
  /// The variable that tells whether the GPU is used, in a project that also builds without it.
  StringRef GpuCondition;

  // About the current command.
  std::string LinesAfter;
  bool NamesHeaders = false;
  bool SetsLanguages = false, TestsLanguage = false;
};

} // namespace hipshift::cmake

#endif

// Ports a build file, which follows from the sources that it builds.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_BUILDPORT_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_BUILDPORT_H

#include "Inputs/InputFile.h"
#include "Inputs/UnitLoader.h"
#include "Workers/CachedBuild.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

/// What an analysed source or header needs for itself.
SourceNeeds needsOf(const InputFile &File);
/// Whether \p Found only asks for a flag that is among those needs.
bool asksForFlag(const InputFile &File, const Diagnostic &Found);

/// The highest folder whose files count. Where nothing marks a root, it is the top of the run of
/// folders that have a build file, so that a file's port does not depend on what else was named.
std::string visibleRoot(const InputFile &File);

/// Is made once the sources among \p Files are analysed. Any thread may call port().
class BuildPort {
public:
  BuildPort(const SharedOptions &Options, const Setup &Settings, UnitLoader &Loader, Cache &Disk,
            std::vector<InputFile> &Files);

  PortedSource port(const InputFile &File, StringRef Text);
  /// Drops the findings that ask for a flag which a ported build file now passes.
  void dropResolvedFindings();

private:
  class Tree;

  /// What one source or header needs for itself, and the project headers that it reaches.
  struct Facts {
    SourceNeeds Own;
    std::vector<const std::string *> Headers;
    std::vector<std::string> IncludedNames; ///< without their folders
  };

  /// By the settings file that is in force, and a path.
  template <class Value>
  using ByPath = SharedMemoizer<std::pair<const SettingsFile *, std::string>, Value>;

  const SharedOptions &Options;
  const Setup &Settings;
  llvm::StringMap<InputFile *> Sources;
  UnitLoader &Loader;
  Cache &Disk;
  ByPath<std::unique_ptr<llvm::MemoryBuffer>> Texts;
  ByPath<std::vector<std::string>> Listings;
  ByPath<std::vector<BuildText>> Makefiles;
  ByPath<Facts> SourceFacts;
  /// A project's templates for sources, by the name of what each gives.
  ByPath<llvm::StringMap<StringRef>> Templates;
  SharedBuildState Shared;
  std::mutex Lock; ///< for what follows
  std::set<std::string> Served;
};

} // namespace hipshift

#endif

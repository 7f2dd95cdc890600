// Ports a build file, which follows from the sources that it builds.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_BUILDPORT_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_BUILDPORT_H

#include "Inputs/InputFile.h"
#include "Inputs/UnitLoader.h"
#include "Workers/CachedBuild.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

/// Is made once the sources among \p Files are analysed. Any thread may call port().
class BuildPort {
public:
  BuildPort(const Setup &Settings, UnitLoader &Loader, Cache &Disk, std::vector<InputFile> &Files);

  PortedSource port(const InputFile &File, StringRef Text);
  /// Drops the findings that ask for a flag which a ported build file now passes.
  void dropResolvedFindings();

private:
  class Tree;

  /// What one source or header needs for itself, and the project headers that it reaches.
  struct Facts {
    SourceNeeds Own;
    std::vector<const std::string *> Headers;
  };

  /// What the files of one folder's settings share, as it is slow to find out.
  struct FolderCache {
    std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> Texts;
    std::map<std::string, std::vector<std::string>> Listings;
    std::map<std::string, Facts> Sources;
  };

  const Setup &Settings;
  llvm::StringMap<InputFile *> Sources;
  UnitLoader &Loader;
  Cache &Disk;
  std::mutex Lock; ///< for what follows
  std::map<const SettingsFile *, FolderCache> Caches;
  std::set<std::string> Served;
};

} // namespace hipshift

#endif

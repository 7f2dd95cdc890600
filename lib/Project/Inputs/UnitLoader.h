// Gathers a file and the project headers that it reaches.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_UNITLOADER_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_UNITLOADER_H

#include "Inputs/HeaderFinder.h"
#include "Inputs/Outline.h"
#include "Inputs/SourcePool.h"

#include <set>

namespace hipshift {

/// Any thread may use it.
class UnitLoader {
public:
  struct Loaded {
    Unit Files;
    /// The headers' paths, from the unit's second file on. They live as long as the loader.
    std::vector<const std::string *> Headers;
    std::vector<Digest> Digests; ///< of each file's bytes and tables
    SourceOutline Main;
  };

  explicit UnitLoader(Cache &Disk) : Disk(Disk) {}

  /// Finds the unit's files, and lexes only those that the cache does not know: the others have no
  /// Source yet. It fails if \p Text is no source, or is past a limit.
  Expected<Loaded> scan(StringRef Path, StringRef Text, const FileSetup &Settings);
  /// Gives each file its Source.
  Error lexAll(Loaded &Found, StringRef Text, const FileSetup &Settings);
  /// Both.
  Expected<Loaded> load(StringRef Path, StringRef Text, const FileSetup &Settings);

  /// The file that `#include SPELLING` finds in the file \p From, or nothing.
  std::string find(StringRef Spelling, StringRef From, const FileSetup &Settings) {
    return Finder.find(Spelling, From, Settings).Path;
  }
  HeaderFinder &finder() { return Finder; }

  /// The headers that were found and could not be read as source: the cause, by path.
  const std::map<std::string, std::string> &unreadHeaders() const { return Unread; }

private:
  /// What decides which file an include finds, and how that is lexed.
  using Search = std::tuple<const Tables *, std::vector<std::string>, std::string, bool>;

  struct Header {
    std::string Path;
    Digest Key;
    SourceOutline Outline;
    bool IsSource = false;
    /// For each include, the header that it finds, or null.
    std::map<const Search *, std::vector<Header *>> Targets;
  };

  Digest keyOf(StringRef Text, const Tables &Rows);
  SourcePool::Source lex(Digest Key, StringRef Text, const FileSetup &Settings, bool IsShared);
  SourceOutline outline(Digest Key, llvm::function_ref<SourcePool::Source()> Lex);
  Header *header(const std::string &Path, const FileSetup &Settings);
  ArrayRef<Header *> targetsOf(Header &From, const Search &Way, const FileSetup &Settings);

  Cache &Disk;
  HeaderFinder Finder;
  SourcePool Pool;
  std::mutex Lock; ///< for what follows
  std::set<Search> Searches;
  std::map<std::string, std::string> Unread;
  std::map<const Tables *, Digest> TableKeys;
  std::map<const Tables *, llvm::StringMap<Header>> Headers;
};

} // namespace hipshift

#endif

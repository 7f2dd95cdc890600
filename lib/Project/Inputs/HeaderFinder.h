// Finds the file that an include names.

#ifndef HIPSHIFT_LIB_PROJECT_INPUTS_HEADERFINDER_H
#define HIPSHIFT_LIB_PROJECT_INPUTS_HEADERFINDER_H

#include "Settings/Setup.h"

#include "llvm/ADT/StringMap.h"

#include <mutex>
#include <set>

namespace hipshift {

/// It remembers what it has seen of the file system. Any thread may call find().
class HeaderFinder {
public:
  struct Found {
    std::string Path; ///< resolved; empty if there is no such file
    std::string Name; ///< the include's path as the file system spells it
  };

  /// For `#include SPELLING` in the file \p From. It looks as a compiler does, then where projects
  /// keep headers, for those who give no -I, and then as Windows does, in any letter case.
  Found find(StringRef Spelling, StringRef From, const FileSetup &Settings);

  /// From now on, remembers each path at which it looks for a header, whether or not one is there.
  void recordLookups() { Lookups.emplace(); }
  std::set<std::string> lookups() const { return Lookups.value_or(std::set<std::string>()); }

private:
  Found findTemplate(StringRef Name, StringRef From, const FileSetup &Settings);
  Found lookIn(StringRef Folder, StringRef Name, bool InAnyCase);

  std::mutex Lock;
  /// Each folder's names, by their lower case.
  llvm::StringMap<std::multimap<std::string, std::string>> Listings;
  llvm::StringMap<std::string> Resolved;
  std::optional<std::set<std::string>> Lookups;
};

} // namespace hipshift

#endif

// Gathers a file and the project headers that it reaches.

#ifndef HIPSHIFT_LIB_PROJECT_UNITLOADER_H
#define HIPSHIFT_LIB_PROJECT_UNITLOADER_H

#include "HeaderFinder.h"

#include <mutex>

namespace hipshift {

/// Each header is read once for each set of tables. Any thread may call load().
class UnitLoader {
public:
  struct Loaded {
    Unit Files;
    /// The headers' paths, from the unit's second file on. They live as long as the loader.
    std::vector<const std::string *> Headers;
  };

  Loaded load(StringRef Path, std::string Text, const FileSetup &Settings);
  /// The file that `#include SPELLING` finds in the file \p From, or nothing.
  std::string find(StringRef Spelling, StringRef From, const FileSetup &Settings) {
    return Finder.find(Spelling, From, Settings).Path;
  }

private:
  using Cache = std::map<std::string, std::shared_ptr<const SourceFile>>;
  using Header = Cache::value_type;

  /// The source is null if the file is unreadable or a support header.
  const Header &header(const std::string &Path, const std::shared_ptr<const Tables> &Rows);

  HeaderFinder Finder;
  std::mutex Lock;
  std::map<const Tables *, Cache> Headers;
};

/// Fails, naming the cause, if \p Text is not source that can be edited.
Error checkSource(StringRef Text);

} // namespace hipshift

#endif

// What a port in place is about to do. A file's port depends on the files around it, so in a tree
// that is half ported the rest could come out otherwise. The next run finishes from the journal.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_JOURNAL_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_JOURNAL_H

#include "Inputs/InputFile.h"

namespace hipshift {

class Journal {
public:
  /// \p Folder holds all the inputs, and the caller holds its lock.
  explicit Journal(StringRef Folder)
      : Folder(Folder), Path(joinPath(Folder, temporaryName("journal"))) {}

  bool exists() const { return typeOf(Path) != fs::file_type::file_not_found; }
  Error begin(ArrayRef<const InputFile *> Files) const;
  Error end() const;

  struct Rest {
    std::vector<InputFile> Files; ///< with their recorded edits
    bool IsAll = true;            ///< or there are more, outside the given files
  };
  /// Those of \p Files that an earlier run left, and that have not changed since. There are none if
  /// that run had ported no file, or all its work was undone.
  Rest unfinished(ArrayRef<InputFile> Files) const;

private:
  std::string Folder, Path;
};

} // namespace hipshift

#endif

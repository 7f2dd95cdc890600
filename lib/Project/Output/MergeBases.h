// DIR/.hipshift-base/: each text file as hipshift last ported it, before any hand edit. A file
// there is named by its hash in the manifest. It is not compressed, so git stores it once with its
// twin.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_MERGEBASES_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_MERGEBASES_H

#include "Output/Manifest.h"

#include <optional>
#include <set>

namespace hipshift {

/// store() and find() are thread-safe.
class MergeBases {
public:
  /// \p Tree is the folder of the copy, whose lock the caller holds.
  explicit MergeBases(StringRef Tree);

  bool has(const std::string &Hash) const { return Stored.contains(Hash); }
  /// Does nothing if \p Text is binary, or is there already.
  Error store(const std::string &Hash, StringRef Text, bool IsPrivate) const;
  /// The earlier port of the file at \p Path. A tree from before there were bases may have it in
  /// git.
  std::optional<std::string> find(const std::string &Hash, StringRef Path) const;
  /// Removes those that \p Recorded does not name.
  void prune(const Manifest &Recorded) const;

private:
  std::string Folder;
  bool IsUsable;                ///< false if a link or a file has the folder's name
  std::set<std::string> Stored; ///< when the run began
};

} // namespace hipshift

#endif

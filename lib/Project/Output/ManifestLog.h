// A write-ahead log for the manifest, which is itself written last. From it the run after an
// interrupted one knows which files hipshift replaced, and does not take them for hand edits.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_MANIFESTLOG_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_MANIFESTLOG_H

#include "Output/Manifest.h"

#include "llvm/Support/raw_ostream.h"

#include <mutex>

namespace hipshift {

/// intend() and confirm() are thread-safe.
class ManifestLog {
public:
  /// \p Tree is the folder of the copy, whose lock the caller holds.
  explicit ManifestLog(StringRef Tree);

  /// Adds to \p Recorded what an interrupted run wrote. Returns whether there was such a run.
  bool replay(Manifest &Recorded) const;
  /// The file \p Name is about to get the bytes with \p DiskHash, for the port with \p PortHash.
  Error intend(StringRef Name, StringRef PortHash, StringRef DiskHash);
  /// The file now stands for that port, whatever happens to its bytes.
  Error confirm(StringRef Name, StringRef PortHash) { return intend(Name, PortHash, ""); }
  /// Once the manifest holds all that the log does.
  Error remove();

private:
  std::string Tree, Path;
  std::mutex Lock;
  std::optional<llvm::raw_fd_ostream> Stream;
};

} // namespace hipshift

#endif

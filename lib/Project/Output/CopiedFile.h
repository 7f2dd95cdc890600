// One file or link of a ported copy: what it should hold, what is there now, and how to get from
// the one to the other without losing a hand edit.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_COPIEDFILE_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_COPIEDFILE_H

#include "Inputs/InputFile.h"
#include "Output/ManifestLog.h"
#include "Output/MergeBases.h"

namespace hipshift {

/// Beside a file whose hand edits cannot be merged, the new port gets this suffix.
inline constexpr StringRef UnmergedSuffix = ".hipshift-new";

/// What the files of one copy share.
struct CopyTarget {
  std::string Folder;
  MergeBases Bases;
  ManifestLog Log;
  bool Force = false;
};

/// Different files may be inspected and updated in parallel.
class CopiedFile {
public:
  std::string Name;                ///< from the folder of the copy
  const InputFile *From = nullptr; ///< null for a support header
  std::string SupportText;
  std::string LinkTarget;
  bool IsInPrivateFolder = false;
  std::string RecordedHash; ///< of its last port; empty if the manifest does not have it

  /// Finds out what is in the file's place. \p RecordedAt is when the manifest was written.
  void inspect(const CopyTarget &Target, llvm::sys::TimePoint<> RecordedAt);
  fs::file_type Type = fs::file_type::file_not_found;
  std::string DiskHash; ///< empty if there is no file, or it cannot be read
  std::string PortHash; ///< empty while it is not needed, or if the source cannot be read

  bool isCurrent() const { return !PortHash.empty() && DiskHash == PortHash; }
  bool isEdited() const {
    return !DiskHash.empty() && !RecordedHash.empty() && DiskHash != RecordedHash && !isCurrent();
  }
  bool isLink() const { return From && From->What == InputFile::Kind::Link; }
  /// Whether it is a large file that is copied as it is. Such a file is never held in memory, and
  /// never merged.
  bool isStreamed() const;
  Expected<std::unique_ptr<llvm::MemoryBuffer>> portedText() const;

  /// Sets RecordedHash to what the manifest should say. An error is one of writing.
  Error update(CopyTarget &Target);
  bool WasWritten = false, WasMerged = false;
  std::string Failure;                ///< why its source could not be read
  std::optional<Diagnostic> Conflict; ///< with no path yet

private:
  Error write(CopyTarget &Target, const std::string &Path, const llvm::MemoryBuffer *Port);
  Error keepEdits(CopyTarget &Target, const llvm::MemoryBuffer *Port);
  Error writeBeside(CopyTarget &Target, const llvm::MemoryBuffer *Port, StringRef Cause);
  bool reportMarkers(StringRef Text, StringRef Message);

  bool IsMergeable = false; ///< whether its port is text that gets a merge base
  bool HasMode = false;     ///< that of its source
};

} // namespace hipshift

#endif

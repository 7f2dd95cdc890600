// The one place that decides whether a command may write to a path that the user chose.
//
// It protects the files that the run reads, under any of their names. It also protects the files
// that are sources, build files or settings by their names, as in `check --output *.cu` the first
// source is not read at all.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTGUARD_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTGUARD_H

#include "Inputs/Discovery.h"

#include "hipshift/Project/OutputFile.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

class OutputGuard {
public:
  /// \p Input must be analysed, so that the headers which it reaches are known.
  OutputGuard(const SharedOptions &Shared, const Inputs &Input) : Shared(Shared), Input(Input) {}

  /// Adds an input that the files and the settings do not show. \p Role is as in "the baseline".
  void protect(StringRef Path, StringRef Role);

  /// What an output holds, by which an earlier one is told from a file of the user's.
  struct Content {
    enum class Kind : uint8_t { Data, Baseline, Depfile, Port, KnownOutput };

    Kind Is = Kind::Data;
    StringRef Source, Text; ///< for a port: the source's path, and the new text
  };

  /// Sets \p File if \p Option may write to \p Path. An empty path is no output.
  Error approve(StringRef Option, StringRef Path, Content New, std::optional<OutputFile> &File);
  /// For `--output`.
  Error approveReport(std::optional<OutputFile> &File) {
    return approve("--output", Shared.ReportFile, {}, File);
  }

  /// For a file that \p Option writes under a name of its own choice: no other option may name it.
  Error checkUnclaimed(StringRef Option, StringRef Path) const;
  /// Likewise, and it must be no input. For a file inside a folder that \p Option names, which is
  /// replaced or removed and not followed.
  Error checkReplaceable(StringRef Option, StringRef Path);
  /// For a folder that is about to get a CACHEDIR.TAG, which hides it from ports and backups.
  Error checkCacheFolder(StringRef Option, StringRef Folder);

private:
  const std::string *roleOf(const fs::file_status &File);
  StringRef roleByName(StringRef Path) const;
  bool isEarlierOutput(StringRef Path, const Content &New) const;
  std::string findSourceIn(StringRef Folder);

  const SharedOptions &Shared;
  const Inputs &Input;
  /// Filled when an output first turns out to exist, as it costs a system call for each input.
  std::map<fs::UniqueID, std::string> Roles;
  bool HasRoles = false;
  llvm::StringMap<std::string> Approved; ///< options, by the resolved paths that they write
};

} // namespace hipshift

#endif

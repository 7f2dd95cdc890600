// The options that port, translate, check and build all take.

#ifndef HIPSHIFT_PROJECT_SHAREDOPTIONS_H
#define HIPSHIFT_PROJECT_SHAREDOPTIONS_H

#include "hipshift/Rewrite/Rewrite.h"

#include <functional>

namespace hipshift {

/// What both the command line and .hipshift.yaml can set. Empty means not set.
struct Settings {
  std::vector<std::string> Include, Define, Undefine, Exclude, Mappings, Arch;
  std::string BuildDir, SupportDir, Support, Extension, Rocm, RocmPath, Warp;
  std::string ComputeCapability, CudaVersion;
  std::string Baseline, FailOn;
  bool Roc = false, Miopen = false;

  bool operator==(const Settings &) const = default;
};

struct ParserLimits {
  unsigned Seconds = 30;
  unsigned Megabytes = 2048;
};

struct SharedOptions {
  std::vector<std::string> Paths; ///< the files and folders to read
  Settings Flags;
  std::string ConfigFile; ///< in place of the nearest .hipshift.yaml
  /// Files of compiler options, one a line.
  std::vector<std::string> FlagFiles;
  std::string ReportFile;  ///< where the caller will write the findings
  bool KeepsDiffs = false; ///< whether the outcome holds each file's diff
  bool Force = false;
  bool ParseAlways = false;
  Dialect DefaultDialect = Dialect::Auto; ///< for files whose settings name none
  bool LaunchesByMacro = false;
  unsigned Jobs = 0; ///< 0 is one for each core
  ParserLimits Limits;
  bool UsesCache = true;
  unsigned CacheMegabytes = 256;
  /// A program that calls serveParseRequest() when its only argument is WorkerArgument.
  std::string WorkerProgram;
  /// Called from any thread, but never from two at once.
  std::function<void(size_t Done, size_t Total)> OnProgress;
};

/// The tables with which a file in the working directory would be ported.
Expected<std::shared_ptr<const Tables>> tablesHere(const SharedOptions &Shared,
                                                   std::vector<std::string> &Notes);

inline constexpr StringRef WorkerArgument = "--internal-parse-worker";

/// A worker's main function. It reads its configuration from standard input, and answers on
/// standard output.
int serveParseRequest();

} // namespace hipshift

#endif

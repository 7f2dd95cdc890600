// Porting files and trees: what to do goes in, and what happened comes out. Nothing is printed but
// the source or the diff that was asked for.

#ifndef HIPSHIFT_PROJECT_PROJECT_H
#define HIPSHIFT_PROJECT_PROJECT_H

#include "hipshift/Report/Report.h"
#include "hipshift/Rewrite/Rewrite.h"

#include "llvm/Support/raw_ostream.h"

#include <functional>

namespace hipshift {

/// What both the command line and .hipshift.yaml can say. Empty means not said.
struct Settings {
  std::vector<std::string> Include, Define, Undefine, Exclude, Mappings, Arch;
  std::string BuildDir, SupportDir, Support, Extension, Rocm, RocmPath, Warp;
  std::string Baseline, FailOn;
  bool Roc = false, Miopen = false;
};

struct ParserLimits {
  unsigned Seconds = 30;
  unsigned Megabytes = 2048;
};

enum class Action : uint8_t { Check, Copy, InPlace, Diff, Translate, Build };

/// What `check` may do as well.
struct Gate {
  bool IsPorted = false; ///< whether a change that the port would make is a finding
  bool Compiles = false;
  bool PrunesBaseline = false;
  std::string Compiler, NewBaseline;
};

/// Where `build` writes, beside its output.
struct StepFiles {
  std::string Mirror, Depfile, Stamp;
  /// Lists the headers whose mirrored copies the build tool knows of.
  std::string Declared;
};

struct Request {
  Action Do = Action::Check;
  std::vector<std::string> Paths; ///< for Translate one file, or "-" for standard input
  std::string OutputDir;          ///< for Copy
  std::string OutputFile;         ///< for Build; for Translate in place of the stream
  std::string ReportFile;         ///< where the caller will write the findings
  /// Compiler options, one a line, which a build tool wrote.
  std::vector<std::string> FlagFiles;
  bool IsCuda = false;     ///< whether the named file is CUDA, whatever its suffix
  bool KeepsDiffs = false; ///< in the outcome
  Gate Checks;
  StepFiles Step;
  std::string StdinName = "stdin.cu";
  Settings Flags;
  std::string ConfigFile; ///< in place of the nearest .hipshift.yaml
  bool Force = false;
  bool ParseAlways = false;
  Dialect Written = Dialect::Auto; ///< where the settings do not say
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

struct Outcome : Report {
  bool HasRun = false; ///< or was refused before any file was analysed
  bool HasBlockingFindings = false;
  size_t Written = 0;
  size_t SupportHeaders = 0;
  size_t Backups = 0;
  size_t StaleRemoved = 0;
  std::string DiffBase; ///< the folder in which the diff applies
};

/// \p Out takes the diff or the translated source.
Outcome run(const Request &Job, llvm::raw_ostream &Out);

/// The tables with which \p Job would port a file in the working directory.
Expected<std::shared_ptr<const Tables>> tablesHere(const Request &Job,
                                                   std::vector<std::string> &Notes);

/// Replaces the file at \p Path in one step. A device or a pipe is written to as it is.
Error writeReport(StringRef Path, StringRef Text);

inline constexpr StringRef WorkerArgument = "--internal-parse-worker";

/// The worker's side: reads its orders from standard input, and answers on standard output.
int serveParseRequest();

} // namespace hipshift

#endif

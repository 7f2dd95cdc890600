#include "SharedArguments.h"

#include "hipshift/Report/TextReport.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// In the order of Format.
constexpr const char *Formats[] = {"text", "json", "sarif", "github", "gitlab", "html"};

} // namespace

void addTableOptions(OptionList &List, SharedOptions &Shared) {
  Settings &Flags = Shared.Flags;
  List.startGroup("Target");
  List.add("--rocm", &Flags.Rocm, "VERSION",
           "The ROCm release to port to: 7.2 (the default) or 6.4");
  List.add("--rocm-path", &Flags.RocmPath, "DIR", "Take the release from the ROCm installed here")
      .Excludes = "--rocm";
  List.add("--roc", &Flags.Roc, "", "Call rocBLAS, rocSPARSE, rocSOLVER and rocRAND directly");
  List.add("--miopen", &Flags.Miopen, "", "Call MIOpen directly");

  List.startGroup("Input");
  List.add("--mappings", &Flags.Mappings, "FILE", "Add or override mappings of names and headers");
  List.add("--config", &Shared.ConfigFile, "FILE",
           "Read this in place of the nearest .hipshift.yaml");
}

void addGpuOptions(OptionList &List, Settings &Flags) {
  List.startGroup("Target");
  List.add("--arch", &Flags.Arch, "LIST", "The GPUs: gfx942, rx6700xt, gfx11-generic, consumer...")
      .Delimiter = ',';
  List.add("--warp", &Flags.Warp, "32|native", "Warps of 32 lanes, or of the hardware's width")
      .Choices = {"32", "native"};
  List.add("--compute-capability", &Flags.ComputeCapability, "X.Y",
           "The NVIDIA GPU that the port stands for (8.0)");
  List.add("--cuda-version", &Flags.CudaVersion, "X.Y",
           "The CUDA release that the port stands for (12.2)");
}

void SharedArguments::addOptions(OptionList &List) {
  Settings &Flags = Options.Flags;
  List.startGroup("Input");
  List.add("-I", &Flags.Include, "DIR", "Look for the project's headers here");
  List.add("-D", &Flags.Define, "NAME[=VALUE]", "The build defines this macro");
  List.add("-U", &Flags.Undefine, "NAME", "The build does not define this macro");
  List.add("--exclude", &Flags.Exclude, "GLOB", "Do not port the paths that match");
  List.add("-p", &Flags.BuildDir, "BUILD_DIR", "Take flags from its compile_commands.json");
  List.add("--flags-file", &Options.FlagFiles, "FILE",
           "Take compiler flags from a file, one on each line");
  addTableOptions(List, Options);
  addGpuOptions(List, Flags);

  List.startGroup("Result");
  List.add("--extension", &Flags.Extension, "SUFFIX", "Give .cu files this suffix, such as 'hip'");
  List.add("--support", &Flags.Support, "files|inline",
           "Include support headers, or copy their text in")
      .Choices = {"files", "inline"};
  List.add("--support-dir", &Flags.SupportDir, "DIR", "Put support headers in DIR/hipshift/");
  List.add("--force", &Options.Force, "",
           "Discard hand edits, and overwrite unknown files in the output");

  List.startGroup("Findings");
  List.add("--format", &FormatName, "FORMAT", "text, json, sarif, github, gitlab or html")
      .Choices = {std::begin(Formats), std::end(Formats)};
  List.add("--output", &Options.ReportFile, "FILE", "Write the findings here");
  List.add("--fail-on", &Flags.FailOn, "error|warning|never",
           "The findings that give exit status 1")
      .Choices = {"error", "warning", "never"};
  List.add("-q,--quiet", &IsQuiet, "", "No progress and no summary");
  List.add("--color", &Colour, "auto|always|never", "Auto follows the terminal and NO_COLOR")
      .Choices = {"auto", "always", "never"};

  List.startGroup("Work");
  List.add("-j,--jobs", &Options.Jobs, "N",
           "How many files to port at once (default: one for each core)")
      .IsPositive = true;
  List.add("--parse", &Parse, "auto|always", "With auto, only the code that needs it is parsed")
      .Choices = {"auto", "always"};
  List.add("--parse-timeout", &Options.Limits.Seconds, "SECONDS",
           "Limit on the CPU time of one file's parse (default: 30)")
      .IsPositive = true;
  List.add("--parse-memory", &Options.Limits.Megabytes, "MB",
           "Limit on the memory of one file's parse (default: 2048; 0 is none)");
  List.add("--no-cache", &SkipsCache, "", "Neither read nor write the cache");
  List.add("--cache-size", &Options.CacheMegabytes, "MB",
           "Trim the cache to this size (default: 256)")
      .IsPositive = true;
}

const SharedOptions &SharedArguments::finish(const std::string &Program) {
  setUpColour(Colour);
  if (SkipsCache && Options.CacheMegabytes != SharedOptions().CacheMegabytes)
    printNote("--cache-size has no effect with --no-cache");
  Options.WorkerProgram = Program;
  Options.ParseAlways = Parse == "always";
  Options.UsesCache = !SkipsCache;
  Options.KeepsDiffs = format() == Format::Html;
  if (!IsQuiet)
    Options.OnProgress = [this](size_t Done, size_t Total) { Counter.update(Done, Total); };
  return Options;
}

Format SharedArguments::format() const {
  return static_cast<Format>(std::ranges::find(Formats, FormatName) - std::begin(Formats));
}

void SharedArguments::printFindings(Outcome &Result, llvm::raw_ostream &Stream) const {
  std::string Text;
  llvm::raw_string_ostream Buffer(Text);
  // Only text has colours.
  const bool IsDirect = !Result.ReportFile && format() == Format::Text;
  Stream.SetBufferSize(1 << 16); // standard error has no buffer of its own
  if (std::string LeftOut = printReport(Result, format(), IsDirect ? Stream : Buffer);
      !LeftOut.empty())
    Result.Notes.push_back(std::move(LeftOut));
  if (Result.ReportFile)
    Result.addFailures(Result.ReportFile->write(Text));
  else
    Stream << Text;
  llvm::errs().SetUnbuffered();
}

ExitCode SharedArguments::report(Outcome &Result, llvm::raw_ostream &Stream) const {
  llvm::outs().flush();
  // A run that never started leaves an earlier report alone.
  if (Result.HasRun)
    printFindings(Result, Stream);
  llvm::outs().flush();
  llvm::for_each(Result.Notes, printNote);
  llvm::for_each(Result.Failures, printError);
  if (!Result.Failures.empty())
    return Trouble;
  return Result.HasBlockingFindings ? ErrorFindings : Done;
}

void SharedArguments::printSummary(const Outcome &Result, const Summary &Own) const {
  if (!Result.HasRun || IsQuiet)
    return;
  llvm::errs() << fmt::format("hipshift: {}; the port {} {}, with {}\n",
                              counted(Result.Sources, "source file"),
                              Own.HasWritten ? "changes" : "would change",
                              counted(Result.Changed, "file"), counted(Result.Edits, "edit"));
  if (!Own.Written.empty())
    llvm::errs() << "  " << printable(Own.Written) << '\n';
  llvm::errs() << "  " << tally(Result.Diagnostics);
  if (!Result.Accepted.empty())
    llvm::errs() << fmt::format("; {} in the baseline", Result.Accepted.size());
  if (Result.Suppressed)
    llvm::errs() << fmt::format("; {} allowed by comments", Result.Suppressed);
  llvm::errs() << '\n';
  printBlockingCauses(Result, llvm::errs());
  if (!Own.Hint.empty())
    llvm::errs() << "  " << Own.Hint << '\n';
  if (!Result.Diagnostics.empty())
    llvm::errs() << "  'hipshift explain RULE' gives a finding's cause and fix\n";
  if (Result.errors() || Result.HasBlockingFindings || !Result.Failures.empty())
    return;
  for (const std::string &Line : Own.IfNoErrors)
    if (!Line.empty())
      llvm::errs() << "  " << printable(Line) << '\n';
}

} // namespace hipshift

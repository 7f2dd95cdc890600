#include "Commands.h"

#include "hipshift/Report/TextReport.h"

namespace hipshift {
namespace {

std::string whatWasWritten(const Request &Job, const Outcome &Result) {
  const auto Also = [](size_t Count, StringRef Format, StringRef Noun) {
    return Count ? fmt::format(fmt::runtime(Format.str()), counted(Count, Noun)) : "";
  };
  const std::string Support = Also(Result.SupportHeaders, "; {} in use", "support header");
  if (Job.Do == Action::Copy)
    return fmt::format("wrote {} to {}{}{}", counted(Result.Written, "file"), Job.OutputDir,
                       Also(Result.StaleRemoved, ", removed {}", "stale file"), Support);
  if (Job.Do == Action::InPlace)
    return fmt::format(
        "wrote {} in place{}{}", counted(Result.Written, "file"),
        Also(Result.Backups, ", with {} (*.orig) of what git could not restore", "backup"),
        Support);
  if (Job.Do == Action::Diff && Result.Changed && !Result.DiffBase.empty())
    return fmt::format("'git apply' takes the diff in {}{}",
                       Result.DiffBase == "." ? "this folder" : Result.DiffBase, Support);
  return "";
}

void printSummary(const Request &Job, const Outcome &Result) {
  const bool Writes = Job.Do != Action::Check && Job.Do != Action::Diff;
  llvm::errs() << fmt::format("hipshift: {}; the port {} {}, with {}\n",
                              counted(Result.Sources, "source file"),
                              Writes ? "changes" : "would change", counted(Result.Changed, "file"),
                              counted(Result.Edits, "edit"));
  if (const std::string Line = whatWasWritten(Job, Result); !Line.empty())
    llvm::errs() << "  " << printable(Line) << '\n';
  llvm::errs() << "  " << tally(Result.Diagnostics);
  if (Result.Accepted)
    llvm::errs() << fmt::format("; {} in the baseline", Result.Accepted);
  if (Result.Suppressed)
    llvm::errs() << fmt::format("; {} allowed by comments", Result.Suppressed);
  llvm::errs() << '\n';
  if (Job.Checks.IsPorted && Result.Changed && !Result.Diagnostics.empty())
    llvm::errs() << "  'hipshift port --in-place' makes the edits\n";
  if (!Result.Diagnostics.empty())
    llvm::errs() << "  'hipshift explain RULE' gives a finding's cause and fix\n";
}

void printFindings(const Request &Job, Format As, Outcome &Result) {
  std::string Text;
  llvm::raw_string_ostream Buffer(Text);
  llvm::raw_ostream &Stream = Job.Do == Action::Check ? llvm::outs() : llvm::errs();
  // Only text has colours.
  const bool IsDirect = Job.ReportFile.empty() && As == Format::Text;
  Stream.SetBufferSize(1 << 16); // standard error has no buffer of its own
  if (std::string LeftOut = printReport(Result, As, IsDirect ? Stream : Buffer); !LeftOut.empty())
    Result.Notes.push_back(std::move(LeftOut));
  if (Job.ReportFile.empty())
    Stream << Text;
  else if (Error Bad = writeReport(Job.ReportFile, Text))
    Result.Failures.push_back(toString(std::move(Bad)));
  llvm::errs().SetUnbuffered();
}

} // namespace

ExitCode runPort(Request Job, const Reporting &Report) {
  Progress Counter;
  if (!Report.IsQuiet)
    Job.OnProgress = [&](size_t Done, size_t Total) { Counter.update(Done, Total); };
  Job.KeepsDiffs = Report.As == Format::Html;
  Outcome Result = run(Job, llvm::outs());
  llvm::outs().flush();

  // A run that never started leaves an earlier report alone.
  if (Result.HasRun)
    printFindings(Job, Report.As, Result);
  llvm::outs().flush();
  for (const std::string &Note : Result.Notes)
    printNote(Note);
  for (const std::string &Failure : Result.Failures)
    printError(Failure);
  if (Result.HasRun && !Report.IsQuiet && Job.Do != Action::Build)
    printSummary(Job, Result);

  if (!Result.Failures.empty())
    return Trouble;
  return Result.HasBlockingFindings ? ErrorFindings : Done;
}

} // namespace hipshift

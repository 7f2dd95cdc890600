#include "Commands.h"

#include "hipshift/Report/TextReport.h"

#include "llvm/ADT/STLExtras.h"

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
  llvm::errs() << "  " << tally(Result.Diagnostics) << '\n';
  if (!Result.Diagnostics.empty())
    llvm::errs() << "  'hipshift explain RULE' gives a finding's cause and fix\n";
}

bool printFindings(const Request &Job, const Reporting &Report, ArrayRef<Diagnostic> Findings) {
  if (Report.OutputFile.empty()) {
    printDiagnostics(Findings, Job.Do == Action::Check ? llvm::outs() : llvm::errs());
    return true;
  }
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  printDiagnostics(Findings, Out);
  Error Written = writeReport(Report.OutputFile, Text);
  if (!Written)
    return true;
  printError(toString(std::move(Written)));
  return false;
}

} // namespace

ExitCode runPort(Request Job, const Reporting &Report) {
  Progress Counter;
  if (!Report.IsQuiet)
    Job.OnProgress = [&](size_t Done, size_t Total) { Counter.update(Done, Total); };
  const Outcome Result = run(Job, llvm::outs());
  llvm::outs().flush();

  // A run that never started leaves an earlier report alone.
  const bool HasRun = Result.Sources != 0 || Result.Failures.empty();
  const bool IsReported = !HasRun || printFindings(Job, Report, Result.Diagnostics);
  llvm::outs().flush();
  for (const std::string &Note : Result.Notes)
    printNote(Note);
  for (const std::string &Failure : Result.Failures)
    printError(Failure);
  if (HasRun && !Report.IsQuiet)
    printSummary(Job, Result);

  if (!IsReported || !Result.Failures.empty())
    return Trouble;
  const auto IsError = [](const Diagnostic &D) { return D.What.Level == Severity::Error; };
  return llvm::any_of(Result.Diagnostics, IsError) ? ErrorFindings : Done;
}

} // namespace hipshift

// The workflow commands of GitHub Actions, which become annotations.

#include "Formats.h"

#include "hipshift/Report/TextReport.h"

namespace hipshift {
namespace {

std::string escaped(StringRef Text, StringRef Also = "") {
  std::string Result;
  for (const char C : Text)
    Result += C == '%' || C == '\r' || C == '\n' || Also.contains(C)
                  ? fmt::format("%{:02X}", static_cast<uint8_t>(C))
                  : std::string(1, C);
  return printable(Result);
}

} // namespace

void printGitHub(const Report &Run, llvm::raw_ostream &Out) {
  for (const Diagnostic &D : Run.Diagnostics) {
    Out << fmt::format("::{} file={}", levelName(D), escaped(D.RepositoryPath, ":,"));
    // An annotation of several lines cannot have columns.
    if (D.Line && D.End.Line == D.Line)
      Out << fmt::format(",line={0},col={1},endLine={0},endColumn={2}", D.Line, D.Column,
                         D.End.Column);
    else if (D.Line)
      Out << fmt::format(",line={},endLine={}", D.Line, D.End.Line - (D.End.Column == 1));
    std::string Message = fmt::format("{} [{}]", D.What.Message, D.What.Rule);
    for (const std::string &Line : D.FixedLines)
      Message += "\nfix: " + Line;
    Out << fmt::format(",title=hipshift {}::{}\n", D.What.Rule, escaped(Message));
  }
  for (const std::string &Failure : Run.Failures)
    Out << "::error title=hipshift::" << escaped(Failure) << '\n';
  // A step shows only ten annotations of each level.
  if (!Run.Diagnostics.empty())
    Out << "::notice title=hipshift::" << escaped(tally(Run.Diagnostics)) << " in all\n";
}

} // namespace hipshift

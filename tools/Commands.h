// What each command does once its arguments are read.

#ifndef HIPSHIFT_TOOLS_COMMANDS_H
#define HIPSHIFT_TOOLS_COMMANDS_H

#include "Console.h"

#include "hipshift/Project/Project.h"

namespace hipshift {

struct Reporting {
  std::string OutputFile;
  bool IsQuiet = false;
};

ExitCode runCommandLine(int Count, char **Words);

/// port, translate and check.
ExitCode runPort(Request Job, const Reporting &Report);
ExitCode runLookup(const Request &Job, ArrayRef<std::string> Names);
/// Lists the rules if \p Rule is empty.
ExitCode runExplain(StringRef Rule);

} // namespace hipshift

#endif

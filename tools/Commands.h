// What each command does once its arguments are read.

#ifndef HIPSHIFT_TOOLS_COMMANDS_H
#define HIPSHIFT_TOOLS_COMMANDS_H

#include "Console.h"

#include "hipshift/Project/Project.h"

namespace hipshift {

struct Reporting {
  Format As = Format::Text;
  bool IsQuiet = false;
};

ExitCode runCommandLine(int Count, char **Words);

/// port, translate, check and build.
ExitCode runPort(Request Job, const Reporting &Report);
ExitCode runLookup(const Request &Job, ArrayRef<std::string> Names);
/// Lists the rules if \p Rule is empty.
ExitCode runExplain(StringRef Rule);

} // namespace hipshift

#endif

// Reads compile_commands.json.
//
// Clang's JSONCompilationDatabase does not serve. It refuses a whole file for one key that it does
// not know, which some generators add, and as it parses YAML it prints syntax errors itself.

#ifndef HIPSHIFT_TOOLCHAIN_COMPILEDATABASE_H
#define HIPSHIFT_TOOLCHAIN_COMPILEDATABASE_H

#include "hipshift/Toolchain/CompileCommand.h"

namespace hipshift {

class CompileDatabase {
public:
  /// \p Where is the build folder, or the file itself. Commands that are understood only in part
  /// add to \p Notes.
  static Expected<CompileDatabase> load(StringRef Where, std::vector<std::string> &Notes);

  /// A file that has no command, such as a header, gets the include folders of the nearest one.
  CompileFlags flagsFor(StringRef Path) const;
  /// Those that have a command, resolved and sorted.
  std::vector<std::string> files() const;

private:
  std::map<std::string, CompileFlags, std::less<>> ByFile;
};

} // namespace hipshift

#endif

// compile_commands.json, with nvcc's spelling of options as well as GCC's.

#ifndef HIPSHIFT_LIB_PROJECT_COMPILEDATABASE_H
#define HIPSHIFT_LIB_PROJECT_COMPILEDATABASE_H

#include "hipshift/Core/Support.h"

#include <map>
#include <optional>
#include <vector>

namespace hipshift {

using MacroValues = std::map<std::string, std::optional<std::string>>;

/// Adds NAME or NAME=VALUE, as -D takes it.
void addDefinition(MacroValues &Macros, StringRef Text);

struct CompileFlags {
  std::vector<std::string> Include, SystemInclude;
  MacroValues Macros;
  bool IsCuda = false; ///< by `-x cu`
  /// Whether no other command, response file or forced include could define more macros.
  bool IsComplete = true;
  std::vector<std::string> ForcedIncludes;
  /// What else bears on whether the file compiles, as Clang spells it.
  std::vector<std::string> Others;
};

/// \p Words starts with the compiler. Relative paths start at \p Folder.
CompileFlags parseCompileCommand(ArrayRef<std::string> Words, StringRef Folder);

/// Each line is one word of a command. A folder in a mirror stands for its original, and one that
/// is also given with -isystem is not the project's.
Expected<CompileFlags> readFlagFiles(ArrayRef<std::string> Paths);

class CompileDatabase {
public:
  /// \p Where is the build folder, or the file itself.
  static Expected<CompileDatabase> load(StringRef Where);

  /// A file that has no command, such as a header, gets the include folders of the nearest one.
  CompileFlags flagsFor(StringRef Path) const;
  /// Those that have a command, resolved and sorted.
  std::vector<std::string> files() const;

private:
  std::map<std::string, CompileFlags, std::less<>> ByFile;
};

} // namespace hipshift

#endif

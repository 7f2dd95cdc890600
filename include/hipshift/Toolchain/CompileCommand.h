// What a command of nvcc, GCC or Clang says about the source that it compiles.

#ifndef HIPSHIFT_TOOLCHAIN_COMPILECOMMAND_H
#define HIPSHIFT_TOOLCHAIN_COMPILECOMMAND_H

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
  /// The include folders, forced includes and response files, with no symbolic link resolved.
  std::vector<std::string> NamedPaths;
  /// What else bears on whether the file compiles, as Clang spells it.
  std::vector<std::string> Others;
  /// What could not be read or understood.
  std::vector<std::string> Problems;
  std::vector<std::string> ResponseFiles;
};

/// Splits at spaces, as a shell does.
std::vector<std::string> splitCommand(StringRef Text);

/// \p Words starts with the compiler. Relative paths start at \p Folder.
CompileFlags parseCompileCommand(ArrayRef<std::string> Words, StringRef Folder);

} // namespace hipshift

#endif

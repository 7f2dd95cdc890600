// What holds for a CMake file, over all its conditions and the files around it.

#ifndef HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPROJECT_H
#define HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKEPROJECT_H

#include "Allowance.h"
#include "BuildJob.h"
#include "CMake/CMakeSyntax.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace hipshift::cmake {

/// Whether the command turns on \p Language.
bool enables(const Command &C, StringRef Language);
/// `find_package(CUDAToolkit)` or `find_package(CUDA)`.
bool findsToolkit(const Command &C);
/// The argument that names the variable which the command sets, or null.
const Argument *writtenVariable(const Command &C);

class Project {
public:
  /// Reads the CMakeLists.txt of each folder above the job's file, and what they all include.
  explicit Project(BuildJob &Job);

  const Syntax &own() const { return Files.front(); }
  const std::deque<Syntax> &files() const { return Files; }
  bool anyCommand(llvm::function_ref<bool(const Command &)> Test) const;
  /// The folder that the file's relative paths start at, and that of the highest CMakeLists.txt.
  StringRef sourceFolder() const { return SourceFolder; }
  StringRef topFolder() const { return TopFolder; }

  bool isSet(StringRef Variable) const { return Variables.contains(Variable); }
  bool definesCommand(StringRef Name) const { return Commands.contains(Name); }
  bool definesTarget(StringRef Name) const { return Targets.contains(Name); }
  /// Each variable gives all its values, as a list. What is not known gives `*`.
  std::string expand(StringRef Text) const;
  /// Whether the variable ends up in nvcc's flags, and whether as part of a string.
  bool reachesNvcc(StringRef Variable) const { return ForNvcc.contains(Variable); }
  bool reachesFlagString(StringRef Variable) const { return ForFlagString.contains(Variable); }

  /// Whether `project` or `enable_language` is given the variable, and CUDA is in it.
  bool listsLanguages(StringRef Variable) const { return ForLanguages.contains(Variable); }
  bool enablesCudaByVariable() const { return !ForLanguages.empty(); }

private:
  struct Value {
    StringRef Text;
    StringRef Folder; ///< of the file that it is in
  };

  void load(BuildJob &Job, const std::string &Path, StringRef Text);
  void record(const Command &C, StringRef Folder);
  void findLanguageLists();
  llvm::StringSet<> variablesBehind(std::vector<StringRef> Names) const;
  void expandInto(std::string &Out, Value Text, std::vector<StringRef> &Active,
                  Allowance &Budget) const;

  std::deque<Syntax> Files;
  mutable size_t Pool = Allowance::FullPool;
  std::string SourceFolder, TopFolder;
  llvm::StringSet<> Loaded, Commands, Targets, ForNvcc, ForFlagString, ForLanguages;
  llvm::StringMap<std::vector<Value>> Variables;
  /// Names that a command which is not followed may set.
  llvm::StringSet<> Uncertain;
  StringRef OwnFolder;
};

} // namespace hipshift::cmake

#endif

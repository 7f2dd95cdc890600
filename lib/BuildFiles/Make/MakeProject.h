// What a Makefile's variables may hold, over all its conditions and the files around it.

#ifndef HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPROJECT_H
#define HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPROJECT_H

#include "Allowance.h"
#include "BuildJob.h"
#include "Make/MakeSyntax.h"
#include "Memo.h"

#include "hipshift/Toolchain/Toolkit.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace hipshift::make {

/// Which compilers a word may run.
struct Compilers {
  bool Gpu = false;
  bool Host = false;
  bool Wrapper = false; ///< such as MPI's, which adds flags of its own

  explicit operator bool() const { return Gpu || Host; }
};

class Project {
public:
  /// Reads the files that the job's file includes, and the Makefiles nearby that include it.
  explicit Project(BuildJob &Job);

  const Syntax &own() const { return Files.front(); }
  const std::deque<Syntax> &files() const { return Files; }
  bool defines(StringRef Name) const { return Variables.contains(Name); }
  ArrayRef<const Statement *> assignments(StringRef Name) const;

  /// Each variable gives all its values, with spaces between them, and an unknown one gives `*`.
  /// In \p Rule's recipe, `$<` and its kin give the prerequisites.
  std::string expand(StringRef Text, const Statement *Rule = nullptr) const;
  /// The variables that \p Texts use, directly or not.
  llvm::StringSet<> variablesBehind(ArrayRef<StringRef> Texts) const;
  /// The variables that may hold a word that passes \p Test, directly or not.
  llvm::StringSet<> variablesWith(llvm::function_ref<bool(StringRef)> Test,
                                  bool OnlyUnconditional) const;

  Compilers compilersOf(StringRef Word) const;
  /// The index of the word that names the command's compiler, after any launcher.
  std::optional<size_t> compilerIn(ArrayRef<StringRef> Command) const;

  bool isToolkitRoot(StringRef Variable) const { return Roots.contains(Variable); }
  std::optional<ToolkitPath> toolkitPath(StringRef Word) const;

private:
  class Expander;
  /// What a variable's values start with.
  struct Programs {
    Compilers Named;
    std::vector<StringRef> Variables;
  };

  void load(BuildJob &Job, const std::string &Path, StringRef Text, StringRef WorkingFolder);
  void loadIncluders(BuildJob &Job);
  void findRoots();
  StringRef addCompilers(StringRef Word, Compilers &Found) const;
  Programs programsIn(StringRef Variable) const;

  std::deque<Syntax> Files;
  mutable size_t Pool = Allowance::FullPool;
  llvm::StringSet<> Loaded, Roots;
  llvm::StringMap<std::vector<const Statement *>> Variables;
  Memo<Programs> ProgramsIn;
};

} // namespace hipshift::make

#endif

// The values that a Makefile's variables may have, in any branch of it or of the files around it.

#ifndef HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPROJECT_H
#define HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPROJECT_H

#include "BuildJob.h"
#include "ExpansionBudget.h"
#include "Make/MakeSyntax.h"
#include "Memoizer.h"

#include "hipshift/Toolchain/Toolkit.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/iterator.h"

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

  const Syntax &own() const { return OwnSyntax; }
  auto files() const { return llvm::make_pointee_range(Files); }
  bool defines(StringRef Name) const { return Variables.contains(Name); }
  ArrayRef<const Statement *> assignments(StringRef Name) const;

  /// Each variable gives all its values, with spaces between them, and an unknown one gives `*`.
  /// In \p Rule's recipe, `$<`, `$^`, `$+` and `$?` give the prerequisites.
  std::string expand(StringRef Text, const Statement *Rule = nullptr) const;
  /// The variables that \p Texts use, directly or not.
  llvm::StringSet<> variablesUsedBy(ArrayRef<StringRef> Texts) const;
  /// The variables that may hold a word that passes \p Test, directly or not.
  llvm::StringSet<> variablesHolding(llvm::function_ref<bool(StringRef)> Test,
                                     bool OnlyUnconditional) const;

  Compilers compilersOf(StringRef Word) const;
  /// The index of the word that names the command's compiler, after any launcher.
  std::optional<size_t> compilerIn(ArrayRef<StringRef> Command) const;

  bool isToolkitRoot(StringRef Variable) const { return Roots.contains(Variable); }
  std::optional<ToolkitPath> toolkitPath(StringRef Word) const;

private:
  class Expander;
  /// The compilers and the variables that are the first word of a variable's values.
  struct Programs {
    Compilers Named;
    std::vector<StringRef> Variables;
  };

  void load(BuildJob &Job, const std::string &Path, StringRef Text, StringRef WorkingFolder);
  void loadIncluders(BuildJob &Job);
  void findRoots();
  StringRef addCompilers(StringRef Word, Compilers &Found) const;
  Programs programsIn(StringRef Variable) const;

  Syntax OwnSyntax;
  std::vector<const Syntax *> Files; ///< the job's own first
  mutable size_t FileBudget = ExpansionBudget::PerFile;
  llvm::StringSet<> Loaded, Roots;
  llvm::StringMap<std::vector<const Statement *>> Variables;
  Memoizer<Programs> ProgramsIn;
};

} // namespace hipshift::make

#endif

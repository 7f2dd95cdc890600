// A unit as a build for AMD sees it: which headers it reaches, and the macros that they define.

#ifndef HIPSHIFT_LIB_REWRITE_REACH_H
#define HIPSHIFT_LIB_REWRITE_REACH_H

#include "Branches.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {

struct ReachedFile {
  const SourceFile *Source = nullptr;
  ArrayRef<int32_t> Targets;
  ArrayRef<BranchState> States;
  uint32_t Index = 0; ///< in the unit
  /// The #include that first reaches it. Both are null for the main file.
  const ReachedFile *Includer = nullptr;
  const Include *Via = nullptr;
  /// Whether every build takes the way from the main file to it.
  bool IsCertain = true;

  const BranchState &state(const Token &T) const { return States[T.Branch]; }
  bool isForNvidia(const Token &T) const { return state(T).For == Vendor::Nvidia; }
  /// Whether only a hand port's build for AMD gets to \p T, in this file or on the way to it.
  bool isForAmd(const Token &T) const {
    return state(T).For == Vendor::Amd || (Includer && Includer->isForAmd(*Via->Name));
  }
  int32_t targetOf(const Include &I) const { return Targets[&I - Source->includes().data()]; }
  bool findsProjectFile(const Include &I) const { return targetOf(I) != Unit::Unresolved; }

  /// The row of the toolkit header that \p I names, unless it finds the project's own file and
  /// the row is not the user's.
  const Mapping *toolkitHeader(const Include &I) const;
  /// The header that \p I names once it is ported.
  StringRef portedHeader(const Include &I) const;
  /// The main file's #include that leads here.
  const Include *entry() const;
};

/// A token of any file in the unit.
struct Place {
  const ReachedFile *File = nullptr;
  const Token *At = &Token::none();
};

struct ReachedMacro {
  const ReachedFile *File;
  const Macro *Definition;
};

class FeatureMacros;

class Reach {
public:
  Reach(const Unit &Files, const Options &Settings);

  const ReachedFile &main() const { return *Live.front(); }
  /// The main file first. Headers that only NVIDIA's branches include are not among them.
  ArrayRef<const ReachedFile *> files() const { return Live; }
  /// Null for a file that is not live.
  const ReachedFile *file(int32_t Index) const;
  /// \p From and all that it includes.
  std::vector<const ReachedFile *> closure(const ReachedFile &From) const;
  /// Every definition of \p Name outside NVIDIA's branches.
  ArrayRef<ReachedMacro> macros(StringRef Name) const;

  /// Whether the unit includes the toolkit's \p Header, or what that becomes.
  bool includes(StringRef Header) const;
  bool anyInclude(llvm::function_ref<bool(const ReachedFile &, const Include &)> Test) const;

private:
  void walk(const Unit &Files, const Options &Settings, FeatureMacros &Facts);

  std::vector<ReachedFile> All;
  std::vector<const ReachedFile *> Live;
  llvm::DenseMap<HashedWord, llvm::SmallVector<ReachedMacro, 1>> Macros;
  llvm::DenseSet<StringRef> Outside; ///< the ported names of the headers that are not the project's
};

/// Whether \p I names a header of the language or the operating system.
bool isSystemHeader(const Include &I);

} // namespace hipshift

#endif

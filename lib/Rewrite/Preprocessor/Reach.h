// A unit as a build for AMD sees it: which headers it reaches, and the macros that they define.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_REACH_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_REACH_H

#include "Preprocessor/FeatureMacros.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {

struct ReachedMacro {
  const ReachedFile *File;
  const Macro *Definition;
};

class Reach {
public:
  Reach(const Unit &Files, const Options &Settings, const Profile &Conventions);

  const ReachedFile &main() const { return *Live.front(); }
  /// The main file first. Headers that only NVIDIA's branches include are not among them.
  ArrayRef<const ReachedFile *> files() const { return Live; }
  /// Null for a file that is not among those.
  const ReachedFile *file(int32_t Index) const;
  /// \p From and all that it includes.
  std::vector<const ReachedFile *> closure(const ReachedFile &From) const;
  /// Every definition of \p Name outside NVIDIA's branches.
  ArrayRef<ReachedMacro> macros(HashedWord Name) const;
  ArrayRef<ReachedMacro> macros(StringRef Name) const { return macros(HashedWord(Name)); }
  auto macroNames() const { return llvm::make_first_range(Macros); }

  /// Whether the unit includes the toolkit's \p Header, or what that becomes.
  bool includes(StringRef Header) const;
  bool anyInclude(llvm::function_ref<bool(const ReachedFile &, const Include &)> Test) const;

  /// Whether some include, once it is ported, names a header of ROCm.
  bool includesRocm() const { return IncludesRocm; }
  /// Whether some include names a header of ROCm before the port.
  bool includesHipAlready() const { return IncludesHipAlready; }
  /// The same, in what a hand port keeps for AMD.
  bool hasHandPort() const { return HasHandPort; }
  /// Whether the unit has a ported use of one of \p Words, for which \p Test holds.
  bool anyUse(std::initializer_list<StringRef> Words,
              llvm::function_ref<bool(Place)> Test = nullptr) const;
  /// Whether \p T is \p Keyword, or a macro that may expand to it.
  bool standsFor(const Token &T, StringRef Keyword, unsigned Depth = 0) const;

private:
  void walk(const Unit &Files, const Options &Settings, const Profile &Conventions,
            FeatureMacros &Facts);

  std::vector<ReachedFile> All;
  std::vector<const ReachedFile *> Live;
  llvm::DenseMap<HashedWord, llvm::SmallVector<ReachedMacro, 1>> Macros;
  llvm::DenseSet<StringRef> Outside; ///< the ported names of the headers that are not the project's
  bool IncludesRocm = false, IncludesHipAlready = false, HasHandPort = false;
};

} // namespace hipshift

#endif

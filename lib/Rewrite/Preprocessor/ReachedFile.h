// One file of a unit, with the state of its #if branches and the way by which it is included.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_REACHEDFILE_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_REACHEDFILE_H

#include "Preprocessor/Branches.h"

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
  /// Whether a build for AMD may read \p T, and the user has not switched it off.
  bool isPorted(const Token &T) const {
    return !isForNvidia(T) && !Source->isSwitchedOff(T.Offset);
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

/// Whether \p I names a header of the language or the operating system.
bool isSystemHeader(const Include &I);

} // namespace hipshift

#endif

// Which #if branches a build for AMD takes, and which a hand port keeps for one vendor.

#ifndef HIPSHIFT_LIB_REWRITE_BRANCHES_H
#define HIPSHIFT_LIB_REWRITE_BRANCHES_H

#include "Condition.h"

#include "hipshift/Rewrite/Rewrite.h"

namespace hipshift {

enum class Vendor : uint8_t { Any, Amd, Nvidia };

/// Each field takes the enclosing branches into account, except IsHandPorted.
struct BranchState {
  Vendor For = Vendor::Any;
  /// For follows from a macro that the build chooses, and not from one of the compiler's alone.
  bool IsChosen = false;
  /// The ladder tells the vendors apart itself, so its conditions stay as they are.
  bool IsHandPorted = false;
  /// Whether the ported file takes it, whatever the user's flags.
  Truth Taken = Truth::True;
  /// Likewise, in the device pass alone.
  Truth TakenOnDevice = Truth::True;
  /// No build with the user's flags takes it.
  bool IsRuledOut = false;
};

/// What the rest of the unit tells about a macro.
struct MacroFacts {
  Vendor OnlyFor = Vendor::Any; ///< a hand port defines it for this vendor alone
  bool IsAbsent = false;        ///< nothing but the compile command could define it

  bool operator==(const MacroFacts &) const = default;
};

/// The words in the file's conditions, once each.
ArrayRef<HashedWord> testedMacros(const SourceFile &File);

/// The result lives as long as \p File.
ArrayRef<BranchState> analyseBranches(const SourceFile &File, const Options &Settings,
                                      llvm::function_ref<MacroFacts(HashedWord)> FactsOf);

} // namespace hipshift

#endif

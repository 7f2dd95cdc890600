// Translates nvcc's options into the flags with which Clang does the same.
//
// cmake/Hipshift/NvccOptions.cmake does this for the CMake package, from the same table.
// test/unit/NvccOptionsTest.cpp checks that the two agree.

#ifndef HIPSHIFT_TOOLCHAIN_CLANGFLAGS_H
#define HIPSHIFT_TOOLCHAIN_CLANGFLAGS_H

#include "hipshift/Core/Finding.h"
#include "hipshift/Toolchain/NvccOptions.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <set>

namespace hipshift {

/// Which program is given a list of flags, as far as is known.
enum class FlagConsumer : uint8_t {
  Unknown,    ///< only the options that no other program takes are ported
  NvccOrHost, ///< nvcc, and perhaps the host compiler too
  NvccOnly,   ///< so flags that only Clang takes may replace one that GCC shares
};

struct FlagList {
  ArrayRef<StringRef> Words;
  FlagConsumer Consumer = FlagConsumer::Unknown;
  /// Replaces a build file's variables with every value that they may have. Null if there are none.
  llvm::function_ref<std::string(StringRef)> Expand;
  /// Whether the sources call the roc libraries, such as rocBLAS, directly.
  bool Roc = false;

  std::string expanded(StringRef Text) const { return Expand ? Expand(Text) : Text.str(); }
};

/// What becomes of one option.
struct FlagPort {
  size_t WordCount = 1; ///< 2 if the value is a word of its own
  /// One that has a space in it is a flag and its value.
  std::vector<std::string> Flags;
  bool IsKept = false; ///< it has no translation, and stays as it is
  bool IsArchitecture = false;
  /// Flags that the variables among Flags may hold, and that must not reach device code.
  std::set<std::string> HostOnly;
  std::string Message; ///< of a finding, if there is one
  Severity Level = Severity::Warning;
};

/// Nothing if the word at \p Index is not nvcc's option, or Clang takes it as it is.
std::optional<FlagPort> portFlag(const FlagList &List, size_t Index);

/// Whether the list has an option that only nvcc takes.
bool hasNvccFlag(const FlagList &List);

/// The items of an option's list of values. One with quotes, escapes or variables is left whole.
std::vector<StringRef> splitValueList(StringRef Value);

/// Splits the value of -Xcompiler, -Xlinker or -Xptxas, as nvcc and the shell do between them.
std::vector<std::string> splitForwarded(StringRef Value);

/// The year in `-std=c++14`, where 98 counts as 3, or 0 for any other word.
unsigned standardOf(StringRef Flag);

/// \p Flag in the form that does not reach device code, which stays optimised.
inline std::string forHostOnly(StringRef Flag) {
  return fmt::format("{}-Xarch_host {}", Flag.starts_with("-O") ? "-O3 " : "", Flag);
}

/// Those of the host's \p Flags with which Clang would compute other values on the device too.
std::set<std::string> arithmeticFlags(StringRef Flags);

} // namespace hipshift

#endif

// nvcc's options, and the flags with which Clang does the same.

#ifndef HIPSHIFT_LIB_BUILDFILES_FLAGS_H
#define HIPSHIFT_LIB_BUILDFILES_FLAGS_H

#include "BuildJob.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

/// Who is given a list of flags, as far as is known.
enum class Reader : uint8_t {
  Unknown,   ///< only what no other program takes is ported
  Nvcc,      ///< and perhaps the host's compiler too
  NvccAlone, ///< so Clang's own flags may be added to a common one
};

/// What becomes of one option.
struct FlagPort {
  size_t Count = 1; ///< of words; 2 if the value stands apart
  /// One that has a space in it is a flag and its value.
  std::vector<std::string> Flags;
  bool IsKept = false; ///< it has no port, and stays as it is
  bool IsArchitecture = false;
  /// What the variables among Flags may hold, and must be kept from device code.
  std::set<std::string> HostOnly;
  std::string Fault;
  Severity Level = Severity::Warning;
};

struct FlagList {
  ArrayRef<StringRef> Words;
  Reader For = Reader::Unknown;
  /// The text with all that its variables may hold in their place.
  llvm::function_ref<std::string(StringRef)> Expand;
};

/// Nothing unless the word at \p Index starts an option of nvcc's that Clang does not share.
std::optional<FlagPort> portFlag(const FlagList &List, size_t Index);

/// Whether the list has an option that only nvcc takes.
bool hasNvccFlag(const FlagList &List);

/// Reports the port's fault, and puts \p Text in the place of its words.
void applyFlag(BuildJob &Job, ArrayRef<StringRef> Words, const FlagPort &Port, std::string Text);

/// The year in `-std=c++14`, where 98 counts as 3, or 0 for any other word.
unsigned standardOf(StringRef Flag);

/// \p Flag in the form that does not reach device code, which stays optimised.
inline std::string forHostAlone(StringRef Flag) {
  return fmt::format("{}-Xarch_host {}", Flag.starts_with("-O") ? "-O3 " : "", Flag);
}

/// Those of the host's \p Flags with which Clang would compute other values on the device too.
std::set<std::string> arithmeticFlags(StringRef Flags);

} // namespace hipshift

#endif

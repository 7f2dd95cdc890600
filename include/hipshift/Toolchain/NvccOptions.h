// The table of nvcc's options, and the parser of a command line's words.

#ifndef HIPSHIFT_TOOLCHAIN_NVCCOPTIONS_H
#define HIPSHIFT_TOOLCHAIN_NVCCOPTIONS_H

#include "hipshift/Core/Support.h"

#include <cstdint>
#include <optional>

namespace hipshift {

enum class NvccOptionId : uint8_t {
#define NVCC_OPTION(Id, ...) Id,
#include "hipshift/Toolchain/NvccOptions.def"
};

/// A row of NvccOptions.def.
struct NvccOption {
  /// Any value may follow `=` or be the next word.
  enum class ValueKind : uint8_t {
    NoValue,
    Single,
    Optional,   ///< may be left out before another option
    List,       ///< with commas
    JoinedList, ///< may also be joined to the short name, as in `-Ia,b`
    Number,     ///< may also be joined to the short name, as in `-O2`
  };

  /// Which of its names other programs take too, so that the name alone does not show nvcc.
  enum class GenericNames : uint8_t { NvccOnly, LongGeneric, ShortGeneric, BothGeneric };

  enum class TreatmentKind : uint8_t {
    Map,          ///< becomes Clang, once for each value, which is appended
    Boolean,      ///< becomes Clang if true, and Alternative if false
    Choice,       ///< becomes Clang if the value is Alternative, and is dropped otherwise
    FastMath,     ///< becomes Clang, and the flags of the options that it implies
    Drop,         ///< Clang needs no flag, or has none
    Architecture, ///< is dropped, as a ported build names its GPUs in one place
    ForwardToHost,
    ForwardToLinker,
    ForwardToPtxas,
    Query,       ///< stays, with a warning
    Unsupported, ///< stays, with an error
  };

  NvccOptionId Id;
  StringRef LongName, ShortName; ///< without dashes
  ValueKind Value;
  GenericNames Generic;
  TreatmentKind Treatment;
  /// Flags, with semicolons between them. One with a space is two words that belong together.
  StringRef Clang;
  /// For Map, the flags of a special case: `-x cu`, `-O0`, `-G -dopt`. For -Werror, the values that
  /// only nvcc has.
  StringRef Alternative;
  StringRef Message; ///< follows the option's name in a finding

  bool takesValue() const { return Value != ValueKind::NoValue; }
  bool takesList() const { return Value == ValueKind::List || Value == ValueKind::JoinedList; }
};

ArrayRef<NvccOption> nvccOptions();
inline const NvccOption &nvccOption(NvccOptionId Id) {
  return nvccOptions()[static_cast<size_t>(Id)];
}

/// An option as a command line has it. Its texts are parts of the command's words.
struct NvccArgument {
  enum class ValueForm : uint8_t { None, Joined, Equals, Separate, Missing };

  const NvccOption *Option = nullptr;
  StringRef Spelling; ///< the name with its dashes
  StringRef Value;
  ValueForm Form = ValueForm::None;
  bool IsGeneric = false; ///< other programs take this name too

  bool is(NvccOptionId Id) const { return Option->Id == Id; }
  size_t wordCount() const { return Form == ValueForm::Separate ? 2 : 1; }
};

/// The option with which \p Words starts, or nothing if nvcc has no such option. Unlike nvcc, it
/// takes either name after one dash or two.
std::optional<NvccArgument> parseNvccArgument(ArrayRef<StringRef> Words);

} // namespace hipshift

#endif

// Inline PTX in, C++ statements out.

#ifndef HIPSHIFT_LIB_REWRITE_PTX_TRANSLATION_H
#define HIPSHIFT_LIB_REWRITE_PTX_TRANSLATION_H

#include "hipshift/Core/Support.h"

#include <map>
#include <set>
#include <vector>

namespace hipshift::ptx {

/// What the statements call the C++ operand with this number.
inline std::string parameterName(size_t Index) { return fmt::format("ptx_{}", Index); }

/// What they call a register or a label.
inline std::string variableName(StringRef Name) { return "ptx_" + Name.ltrim("%$_").str(); }

/// The types of registers, such as "u32", by their names.
using Registers = std::map<std::string, std::string>;

/// What lies around a statement's text.
struct Surroundings {
  bool IsVolatile = false;
  /// C++ for the integers that a macro writes into the text. They are the operands after the last
  /// constraint.
  std::vector<std::string> Numbers;
  /// The registers that it shares with other statements. The caller declares them.
  Registers Shared;
  /// Whether it may open, close and declare for other statements.
  bool MayShare = false;
};

struct Translation {
  std::vector<std::string> Statements;
  /// The caller declares them as local to the statements' block.
  std::vector<std::string> Labels;
  /// The input operands that it writes to, so that their copies cannot be constant.
  std::set<size_t> WrittenInputs;
  std::set<StringRef> Headers;
  bool TakesCarry = false;     ///< from an earlier statement
  bool NeedsConstants = false; ///< an operand stands in a constant expression
  std::string Warning;

  bool operator==(const Translation &) const = default;
};

/// \p Constraints has one such as "=r" for each C++ operand. The error is the name of the first
/// instruction that has no translation.
Expected<Translation> translate(StringRef Text, ArrayRef<std::string> Constraints,
                                bool HasNativeWarps, const Surroundings &Around = {});

/// The C++ that declares a shared register.
std::string declarationOf(const Registers::value_type &Register);

} // namespace hipshift::ptx

#endif

// The text of an inline PTX statement, as instructions and operands.

#ifndef HIPSHIFT_LIB_REWRITE_PTX_SYNTAX_H
#define HIPSHIFT_LIB_REWRITE_PTX_SYNTAX_H

#include "hipshift/Core/Support.h"

#include <optional>
#include <vector>

namespace hipshift::ptx {

struct Operand {
  enum class Form : uint8_t {
    Parameter, ///< `%0`; Text is the number
    Name,      ///< a register, a special one with its `%`, or `_`
    Number,
    Address, ///< `[base]` or `[base + offset]`
    Vector,  ///< `{a, b}`
    Pair,    ///< `a|b`
    Formula, ///< `4 * (%2 + 1)`; Text has `#` for each of the parts
  };

  Form What = Form::Name;
  std::string Text;
  std::string Selector; ///< the `x` of `%tid.x`, or the `b0` of `%1.b0`
  bool IsNegated = false;
  std::vector<Operand> Parts;

  bool operator==(const Operand &) const = default;
};

/// Braces and labels are instructions of those names. So is `.reg.u32`, with the registers as its
/// operands.
struct Instruction {
  std::string Name;
  std::optional<Operand> Guard;
  std::vector<Operand> Operands;

  bool operator==(const Instruction &) const = default;
};

/// The error is the name of the instruction that cannot be read.
Expected<std::vector<Instruction>> parse(StringRef Text);

} // namespace hipshift::ptx

#endif

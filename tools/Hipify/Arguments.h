// Command lines as Perl's Getopt::Long and LLVM's tools read them.

#ifndef HIPSHIFT_TOOLS_HIPIFY_ARGUMENTS_H
#define HIPSHIFT_TOOLS_HIPIFY_ARGUMENTS_H

#include "hipshift/Core/Support.h"

#include <vector>

namespace hipshift::hipify {

struct Option {
  StringRef Name;
  StringRef Value; ///< what the help calls it; empty for a switch
  StringRef Help;
  bool MayJoin = false; ///< as in -Iinclude
};

/// Both take one dash or two, options among the inputs, and a value after `=` or as the next word.
enum class Syntax : uint8_t {
  Perl, ///< any unique prefix, in either case; inputs follow `--`
  Llvm, ///< `-switch=false` and `@FILE`; the compiler's arguments follow `--`
};

struct Arguments {
  /// By their full names, in the order given. A switch has no value.
  std::vector<std::pair<StringRef, std::string>> Options;
  std::vector<std::string> Inputs, ForCompiler;

  bool has(StringRef Name) const;
  /// Empty if it was not given.
  std::string last(StringRef Name) const;
  /// The parts between the commas of all its values.
  std::vector<std::string> list(StringRef Name) const;
};

Expected<Arguments> parseArguments(ArrayRef<std::string> Words, ArrayRef<Option> Known, Syntax How);

/// A line for each option.
std::string describe(ArrayRef<Option> Known);

} // namespace hipshift::hipify

#endif

// A CMake file as commands and arguments. Every StringRef points into the file's text.

#ifndef HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKESYNTAX_H
#define HIPSHIFT_LIB_BUILDFILES_CMAKE_CMAKESYNTAX_H

#include "Memoizer.h"

#include <optional>
#include <string>
#include <vector>

namespace hipshift::cmake {

struct Argument {
  StringRef Text;
  StringRef Value; ///< without the quotes or brackets around it

  bool isQuoted() const { return Text.size() != Value.size(); }
};

struct Command {
  static constexpr size_t TopLevel = SIZE_MAX;

  std::string Name; ///< in lower case
  StringRef Text;   ///< from the name to the closing parenthesis
  StringRef Lines;  ///< with its indentation, its comment and its line ending
  std::vector<Argument> Arguments;
  size_t Index = 0;
  /// The `if`, `else`, `foreach` or `function` whose body holds it.
  size_t Block = TopLevel;
  /// For `else`, `elseif` and the end of a block, the command that began it; else Index.
  size_t Head = 0;

  /// Whether it is one of \p Names, which have spaces between them.
  bool is(StringRef Names) const;
  /// The value of an argument, or "".
  StringRef at(size_t Position) const {
    return Position < Arguments.size() ? Arguments[Position].Value : "";
  }
  /// The position of an argument, or the number of them.
  size_t find(StringRef Value) const;
  bool has(StringRef Value) const { return find(Value) < Arguments.size(); }
  ArrayRef<Argument> from(size_t Position) const {
    return ArrayRef(Arguments).drop_front(std::min(Position, Arguments.size()));
  }
  StringRef spelling() const { return Text.take_front(Name.size()); }
  /// Whether any of \p Parts, which have spaces between them, is in its text.
  bool mentions(StringRef Parts) const;
  bool hasIdentifier(StringRef Identifier) const;

private:
  Memoizer<size_t> Positions;
  Memoizer<bool> Mentions, Identifiers;
};

inline constexpr size_t MaxBlockDepth = 256;

struct Syntax {
  std::vector<Command> Commands;
  std::vector<StringRef> Comments;
  /// The first syntax error. The commands end before it.
  std::optional<StringRef> ErrorAt;
  bool IsTooDeep = false; ///< that place opens a block inside MaxBlockDepth others
};

Syntax parse(StringRef Text);

/// What the condition of a generator expression, `$<CONDITION:...>`, tests.
struct Condition {
  bool Exists = false, NamesLanguage = false, NamesCuda = false, NamesHost = false;
  bool IsNegated = false;
};

/// A piece of an argument between spaces, semicolons and the punctuation of generator expressions.
struct Word {
  StringRef Text;
  const Argument *In;
  /// The outermost enclosing condition that tests the language, or else the innermost one.
  Condition Enclosing;
};

std::vector<Word> words(ArrayRef<Argument> Arguments);

/// The names in `${NAME}`, at any depth.
std::vector<StringRef> variablesIn(StringRef Text);

} // namespace hipshift::cmake

#endif

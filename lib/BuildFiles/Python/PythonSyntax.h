// The syntax tree of a Python script, as Python's own parser gave it.

#ifndef HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONSYNTAX_H
#define HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONSYNTAX_H

#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace hipshift::python {

/// Kinds and fields are named as in Python's `ast` module, but a string constant has the kind
/// `Str`, and each entry of a `Dict` is an `Item` with a `key` and a `value`.
struct Node {
  std::string Kind;
  std::string Field; ///< of its parent
  /// A name, an attribute, an operator, or the value of a constant.
  std::string Value;
  StringRef Text; ///< empty inside an f-string
  const Node *Parent = nullptr;
  std::vector<const Node *> Children;

  /// \p Kinds has spaces between its words.
  bool is(StringRef Kinds) const { return isOneOf(Kind, Kinds); }
  bool isString(StringRef Values) const { return is("Str") && isOneOf(Value, Values); }
  /// Null if there is none.
  const Node *child(StringRef In) const;
  llvm::SmallVector<const Node *> children(StringRef In) const;

  /// `a.b.c`, or nothing if this is not made of names alone.
  std::string dottedName() const;
  /// The last name of the function, if this is a call.
  StringRef callee() const;
  /// The argument of a call with this keyword, or else at this position, or null.
  const Node *argument(StringRef Keyword, size_t Position = SIZE_MAX) const;
  /// The innermost statement that holds this node.
  const Node &statement() const;
};

using NodeList = std::vector<const Node *>;

/// Parents come before their children. Each node's text points into the script's.
using Syntax = std::deque<Node>;

/// \p Listing is what lib/Project/Python/list_syntax.py prints for \p Text. Where that is a syntax
/// error, the only node has the kind `Error`, and the message as its value.
Expected<Syntax> readSyntax(StringRef Text, StringRef Listing);

/// \p Text as a string literal with these quotes.
std::string literal(StringRef Text, char Quote = '"');

} // namespace hipshift::python

#endif

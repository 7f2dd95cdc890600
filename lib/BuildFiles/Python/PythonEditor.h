// Edits of a Python script that leave its syntax whole.

#ifndef HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONEDITOR_H
#define HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONEDITOR_H

#include "Editor.h"
#include "Python/PythonSyntax.h"

#include "llvm/ADT/SetVector.h"

namespace hipshift::python {

class ScriptEditor {
public:
  explicit ScriptEditor(Editor &Edits) : Edits(Edits) {}

  /// Puts any number of strings in the place of one that is an element of a list, the argument of
  /// `append`, or an arm of a conditional in such a place. It returns false for any other place.
  bool replaceString(const Node &Old, ArrayRef<std::string> New);
  /// Makes the list that \p List gives longer.
  void append(const Node &List, ArrayRef<std::string> Strings);
  /// Gives the call one more argument, after its last.
  void addArgument(const Node &Call, StringRef Text);
  /// Runs \p Lines before the statement that holds \p At.
  void runBefore(const Node &At, StringRef Lines);

  /// Takes out what has been replaced by nothing, and the statements that this leaves idle.
  void finish();

  /// \p Strings as the elements of a list.
  static std::string elements(ArrayRef<std::string> Strings, char Quote = '"');

private:
  bool replaceArm(const Node &Arm, ArrayRef<std::string> New);
  void removeElements(const Node &List);
  void removeStatements(const Node &Owner, StringRef Block);
  /// \p Place with the rest of its lines, or nothing if there is other code on them.
  StringRef ownLines(StringRef Place) const;

  Editor &Edits;
  llvm::SetVector<const Node *> Removed;
  /// The conditionals whose arms become lists, and those lists.
  llvm::SetVector<const Node *> Spread;
  std::map<const Node *, std::string> Arms;
};

} // namespace hipshift::python

#endif

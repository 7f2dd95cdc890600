// Where the values of a script come from, and which of its branches a PyTorch for ROCm takes. The
// script is never run, so the order of its statements does not count.

#ifndef HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONFLOW_H
#define HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONFLOW_H

#include "Python/PythonSyntax.h"

#include <map>
#include <optional>
#include <set>

namespace hipshift::python {

class Flow {
public:
  explicit Flow(const Syntax &Nodes);

  /// Every expression that may become part of the value of one of \p Uses, these among them.
  NodeList origins(ArrayRef<const Node *> Uses) const;
  /// What is assigned or added to the variable, or returned by the function, of this name.
  ArrayRef<const Node *> valuesOf(const Node &Name) const;
  /// The values that any dictionary is given under \p Key.
  NodeList entries(StringRef Key) const;
  /// The module from which the script imports \p Name, or nothing.
  StringRef moduleOf(const Node &Name) const;
  /// The function's or variable's name in `torch.utils.cpp_extension`, or nothing.
  StringRef extensionName(const Node &Reference) const;

  /// Whether the script asks whether PyTorch is built for ROCm, and so has branches of its own.
  bool isHandPorted() const { return IsHandPorted; }
  /// Whether those branches run \p At only for ROCm, or only for CUDA; nothing if for both.
  std::optional<bool> isForRocm(const Node &At) const;

private:
  using Variable = std::pair<const Node *, std::string>; ///< a function, or null, and a name

  void declare(const Node &N);
  void bind(const Node &N);
  void bindTarget(const Node &Target, const Node *Value);
  Variable variableAt(const Node &Place, const std::string &Name) const;
  NodeList partsOf(const Node &Value) const;
  bool namesRocm(const Node &N) const;
  std::optional<bool> truthOnRocm(const Node &Test, unsigned Depth) const;

  std::set<Variable> Locals, Globals;
  std::map<Variable, NodeList> Values;
  std::map<std::string, NodeList, std::less<>> Entries;
  std::map<std::string, const Node *> Functions;
  std::map<std::string, const Node *> Imports; ///< each `alias`, by the name that it binds
  bool IsHandPorted = false;
};

} // namespace hipshift::python

#endif

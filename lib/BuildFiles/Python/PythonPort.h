// Ports a script that builds with `torch.utils.cpp_extension`. Each group of Porter's functions is
// defined in the file named above it.

#ifndef HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONPORT_H
#define HIPSHIFT_LIB_BUILDFILES_PYTHON_PYTHONPORT_H

#include "BuildJob.h"
#include "Python/PythonEditor.h"
#include "Python/PythonFlow.h"

namespace hipshift::python {

void port(BuildJob &Job);

class Porter {
public:
  Porter(BuildJob &Job, const Syntax &Nodes)
      : Job(Job), Nodes(Nodes), Values(Nodes), Script(Job.Edits) {}
  void run();

private:
  // PythonPort.cpp
  /// What the script gives as this argument to any extension, also through a dictionary.
  NodeList arguments(StringRef Keyword) const;
  void portExtension(const Node &Call, bool IsLoaded);
  std::vector<Source> sourcesOf(const Node &Call) const;
  bool addFlags(const Node &Call, bool IsLoaded, ArrayRef<std::string> Flags, StringRef Compiler);
  void useHipCompilerForHost(const Node &Call);
  StringRef harmOfHipify(StringRef Path) const;
  void keepFromHipify(const Node &Call, ArrayRef<Source> Sources, bool IsLoaded);

  // PythonFlags.cpp
  void portFlags();
  void portFlagsFrom(const NodeList &Uses, FlagConsumer Consumer);
  void portSequence(ArrayRef<const Node *> Elements, FlagConsumer Consumer);
  std::optional<FlagPort> portWord(const FlagList &List, size_t Index, const Node &At) const;
  void replaceWords(const Node &Element, ArrayRef<std::string> Words);
  std::string wordOf(const Node &Element, unsigned Depth = 0) const;
  void portLibraries();

  // PythonToolkit.cpp
  void portToolkitTests();
  void portToolkitCall(const Node &Call);
  void portCommand(const Node &Call);
  void useRocmHome(const Node &Old, StringRef Text);

  // PythonInline.cpp
  void portInlineSources(const Node *Argument, bool IsCuda);
  void portInlineString(const Node &String, bool IsCuda, bool FillsField);

  BuildJob &Job;
  const Syntax &Nodes;
  Flow Values;
  ScriptEditor Script;
  NodeList Extensions; ///< the calls of `CUDAExtension`, `load` and `load_inline`
  std::set<const Node *> Ported;
  std::set<std::pair<const Node *, std::string>> Inserted; ///< lines and flags, by their places
};

} // namespace hipshift::python

#endif

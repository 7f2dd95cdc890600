// Ports a Makefile: its words in MakeWords.cpp, and whole commands in MakeRecipes.cpp.

#ifndef HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPORT_H
#define HIPSHIFT_LIB_BUILDFILES_MAKE_MAKEPORT_H

#include "Make/MakeProject.h"

#include "llvm/ADT/DenseMap.h"

namespace hipshift::make {

void port(BuildJob &Job);

/// A command of a recipe that runs a compiler.
struct Invocation {
  std::vector<StringRef> Words; ///< from the compiler's on
  Compilers Runs;
  const Statement *Rule = nullptr;
  bool IsOwn = false; ///< it is in the file that is being ported
  std::vector<std::string> Expanded;

  bool has(StringRef Flags) const;
  bool links() const;
  /// `nvcc -dlink OBJECTS -o OBJECT`
  bool isDeviceLink() const;
};

class Porter {
public:
  Porter(BuildJob &Job, const Project &Context);
  void run();

private:
  // MakeWords.cpp
  void portWords(ArrayRef<StringRef> Words, FlagConsumer Consumer, unsigned Depth = 0);
  void portWord(StringRef Word, FlagConsumer Consumer, unsigned Depth);
  bool portLibraries(StringRef Word, StringRef Names, StringRef Prefix);
  bool portPath(StringRef Word);
  void portCall(const Reference &Call, FlagConsumer Consumer, unsigned Depth);
  bool portPrefixing(const Reference &Call, unsigned Depth);
  void portAsPath(StringRef Text, unsigned Depth);
  void portOtherCommand(ArrayRef<StringRef> Words, unsigned Depth);

  // MakeRecipes.cpp
  void findInvocations();
  std::vector<Source> sourcesOf(const Invocation &Command);
  const SourceNeeds &allNeeds();
  void addCompileFlags(const Invocation &Command);
  void addLinkFlags(const Invocation &Command);
  void removeCxxStandard(const Invocation &Command);
  void replaceDeviceLink(const Invocation &Command);
  void addImplicitRuleFlags();
  bool addsHeaders(StringRef Word) const;
  bool reachesHeaders(ArrayRef<StringRef> Texts) const;
  bool alwaysLinksToolkit(const Invocation &Command) const;
  void append(const Invocation &Command, StringRef Flags);

  // MakePort.cpp
  void portAssignment(const Statement &Assignment);
  void portCondition(const Statement &Condition);
  void portRecipe(const Statement &Recipe);
  void removeUnusedVariables();
  void addDefinitions();
  StringRef rocm();
  StringRef hipcc();

  BuildJob &Job;
  Editor &Edits;
  const Project &Context;
  std::vector<Invocation> Invocations;
  /// By the address of the word that names the compiler.
  llvm::DenseMap<const char *, const Invocation *> ByProgram;
  /// The variables that reach each compiler.
  llvm::StringSet<> ForGpu, ForHost;
  /// The variables that named a GPU or the toolkit's folder, which the port may leave unused.
  llvm::StringSet<> MaybeUnused;
  /// Those that may give the toolkit's headers, and those that always give one of its libraries.
  llvm::StringSet<> WithHeaders, WithLibrary;
  std::optional<SourceNeeds> AllNeeds;
  bool IsRelocatable = false, HasLink = false;
  bool UsesRocm = false, UsesHipcc = false;
};

} // namespace hipshift::make

#endif

// What the places of a unit's #defines tell about the macros that its #ifs test.

#ifndef HIPSHIFT_LIB_REWRITE_FEATUREMACROS_H
#define HIPSHIFT_LIB_REWRITE_FEATUREMACROS_H

#include "Reach.h"

namespace hipshift {

class FeatureMacros {
public:
  FeatureMacros(const Unit &Files, const Options &Settings) : Files(Files), Settings(Settings) {}

  MacroFacts operator()(HashedWord Name);

  /// Takes in the branches of \p Reached as they are now known. Each call follows one more link of
  /// a chain of macros, and returns those of which it has learnt something.
  llvm::DenseSet<HashedWord> learn(const Reach &Reached);

private:
  bool couldBeDefined(StringRef Name);

  const Unit &Files;
  const Options &Settings;
  llvm::DenseMap<HashedWord, MacroFacts> Known;
  llvm::DenseSet<StringRef> Defined;
  std::optional<bool> HasUnknownHeader;
};

} // namespace hipshift

#endif

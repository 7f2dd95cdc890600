// What the places of a unit's #defines tell about the macros that its #ifs test.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_FEATUREMACROS_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_FEATUREMACROS_H

#include "Preprocessor/ReachedFile.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class FeatureMacros {
public:
  FeatureMacros(const Unit &Files, const Options &Settings) : Files(Files), Settings(Settings) {}

  MacroFacts operator()(HashedWord Name);

  /// Takes in the branches of the unit's files as they are now known. One that is not reached has
  /// no source. Each call follows one more link of a chain of macros, and returns the macros of
  /// which it has learnt something.
  llvm::DenseSet<HashedWord> learn(ArrayRef<ReachedFile> Reached);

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

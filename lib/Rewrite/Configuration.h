// One choice of #if branches, and the text that Clang is given for it.

#ifndef HIPSHIFT_LIB_REWRITE_CONFIGURATION_H
#define HIPSHIFT_LIB_REWRITE_CONFIGURATION_H

#include "Reach.h"

#include "llvm/ADT/DenseMap.h"

namespace hipshift {

class Configuration {
public:
  /// Takes the branches around \p Wanted, unless one of their ladders is already decided otherwise.
  bool tryToCover(Place Wanted);

  /// The file's text with every offset kept. The chosen ladders are resolved by blanking, an
  /// include that finds a project file names that file's virtualName(), and any other is gone.
  std::string textOf(const ReachedFile &File, const Reach &Files, bool OnlyDirectives) const;

private:
  /// The chosen branch, by file and first branch of the ladder.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Chosen;
};

/// Few configurations that between them cover \p Wanted. There is always one.
std::vector<Configuration> coverAll(ArrayRef<Place> Wanted);

/// Short enough to fit where the real name stood.
std::string virtualName(uint32_t FileIndex);

} // namespace hipshift

#endif

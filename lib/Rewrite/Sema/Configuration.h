// One choice of #if branches. The parser decides the other ladders itself, from the macros.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_CONFIGURATION_H
#define HIPSHIFT_LIB_REWRITE_SEMA_CONFIGURATION_H

#include "Preprocessor/Reach.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace hipshift {

class Configuration {
public:
  /// Takes the branches around \p Wanted, unless one of their ladders is already decided otherwise.
  bool tryToCover(Place Wanted);

  struct Selection {
    llvm::BitVector IsRead;     ///< for each branch; false if another of its ladder is chosen
    llvm::BitVector IsResolved; ///< for each directive; true in a ladder with a chosen branch
  };
  Selection select(const ReachedFile &File) const;

private:
  /// The chosen branch, by file and first branch of the ladder.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Chosen;
};

/// Few configurations that between them cover \p Wanted. There is always one.
std::vector<Configuration> coverAll(ArrayRef<Place> Wanted);

/// Few configurations that between them take the branches of \p Alternatives, each with as many of
/// \p Wanted as it can have too.
std::vector<Configuration> coverAlternatives(ArrayRef<Place> Alternatives, ArrayRef<Place> Wanted);

} // namespace hipshift

#endif

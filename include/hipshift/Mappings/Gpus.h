// AMD's GPUs: their families, their compiler targets and the cards' names.

#ifndef HIPSHIFT_MAPPINGS_GPUS_H
#define HIPSHIFT_MAPPINGS_GPUS_H

#include "hipshift/Core/Support.h"

#include <vector>

namespace hipshift {

struct GpuFamily {
  StringRef Name, Cards;
  StringRef Targets; ///< with spaces between them
  StringRef Generic; ///< the one target that runs on them all, if there is one
  unsigned Lanes;
  bool IsRadeon, HasMatrixCores;

  StringRef firstTarget() const { return Targets.split(' ').first; }
};

ArrayRef<GpuFamily> gpuFamilies();
/// Of a gfx name or a generic target; null for one that is not known.
const GpuFamily *familyOf(StringRef Target);

struct Card {
  StringRef Name, Target;
};

std::vector<Card> allCards();
/// Case, spaces and words such as "Radeon" do not count. The name is empty if there is none.
Card findCard(StringRef Typed);

/// The compiler's targets for one word of --arch: a target, a card or "consumer".
Expected<std::vector<std::string>> targetsOf(StringRef Typed);

} // namespace hipshift

#endif

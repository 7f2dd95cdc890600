// The rows that --roc puts in place of the usual ones.

#ifndef HIPSHIFT_LIB_MAPPINGS_ROCROWS_H
#define HIPSHIFT_LIB_MAPPINGS_ROCROWS_H

#include "hipshift/Mappings/Mappings.h"

#include <vector>

namespace hipshift {

/// Those of every release, with each name's oldest first. They are kept as text and split on
/// demand, as constant rows would cost every start their relocations.
std::vector<Mapping> rocRows();

} // namespace hipshift

#endif

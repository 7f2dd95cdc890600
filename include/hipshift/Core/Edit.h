// Changes to a file's bytes, as values.

#ifndef HIPSHIFT_CORE_EDIT_H
#define HIPSHIFT_CORE_EDIT_H

#include "hipshift/Core/Support.h"

#include <string>
#include <vector>

namespace hipshift {

struct Edit {
  size_t Offset = 0;
  size_t Length = 0;
  std::string Text;

  size_t end() const { return Offset + Length; }
  bool operator==(const Edit &) const = default;
};

/// Puts edits in file order and fails if two overlap. Insertions at one offset keep their order,
/// and come before a replacement that starts there.
Error sortEdits(std::vector<Edit> &Edits);

/// \p Edits must be sorted.
std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits);

} // namespace hipshift

#endif

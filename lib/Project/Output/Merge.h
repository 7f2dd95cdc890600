// The three-way merge of a file that was edited by hand with its new port.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_MERGE_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_MERGE_H

#include "hipshift/Core/Support.h"

#include <optional>

namespace hipshift {

/// Whether \p Bytes can be merged line by line.
inline bool isText(StringRef Bytes) { return !Bytes.contains('\0'); }

/// Applies to \p Edited what changed from \p Base to \p Ported, with `git merge-file`. Where both
/// changed the same lines, or adjacent ones, the result has git's conflict markers. An empty base
/// makes every difference a conflict. Fails, with the cause alone, if git cannot do it.
Expected<std::string> mergeTexts(StringRef Edited, StringRef Base, StringRef Ported);

/// The offset of the first conflict marker that mergeTexts() left in \p Text, or npos.
size_t findConflict(StringRef Text);

/// The share of the lines that two texts have in common, from 0 to 1. Indentation does not count.
double similarity(StringRef One, StringRef Other);
/// By the measure with which git takes one file for another that was renamed.
inline bool areSimilar(StringRef One, StringRef Other) { return similarity(One, Other) >= 0.5; }

} // namespace hipshift

#endif
